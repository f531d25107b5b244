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

  <artifactId>bowsprit-git</artifactId>
  <description>Repository caches and work-tree-free cherry-picks on JGit.</description>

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
      <groupId>org.eclipse.jgit</groupId>
      <artifactId>org.eclipse.jgit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Picks must fit in this heap, so the tests and the benchmark get no more. -->
          <argLine>@{argLine} ${tests.jvm} -Xmx256m</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
