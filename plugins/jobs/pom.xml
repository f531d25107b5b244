<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bowsprit</groupId>
    <artifactId>bowsprit-parent</artifactId>
    <version>2.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>bowsprit-plugin-jobs</artifactId>
  <description>Starting and repeating tests.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bowsprit</groupId>
      <artifactId>bowsprit-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bowsprit</groupId>
      <artifactId>bowsprit-support</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bowsprit</groupId>
      <artifactId>bowsprit-git</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bowsprit</groupId>
      <artifactId>bowsprit-storage</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-client</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-httpclient-jdk</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bowsprit</groupId>
      <artifactId>bowsprit-sandbox</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
