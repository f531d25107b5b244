package dev.bowsprit.app.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Headless Chromium from the PATH. With {@code -Dscreenshots=FOLDER}, it saves each page that it inspects. */
final class Browser implements AutoCloseable {
    private static final int DESKTOP = 1280;
    private static final int PHONE = 375;

    private final ChromeDriver driver;

    /** Skips the test where Chromium is missing, unless {@code -Dbrowser.required} is given. */
    Browser() {
        var chromium = onPath("chromium");
        var chromedriver = onPath("chromedriver");
        boolean installed = chromium.isPresent() && chromedriver.isPresent();
        assumeTrue(
                installed || System.getProperty("browser.required") != null,
                "Browser tests need chromium and chromedriver on the PATH.");
        assertThat(installed).as("chromium and chromedriver are on the PATH").isTrue();
        var service = new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.get())
                .build();
        driver = new ChromeDriver(service, options(chromium.get()));
        emulate(DESKTOP, "light");
    }

    void open(URI address) {
        driver.get(address.toString());
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** In one step, since the page may redraw itself between two. */
    String text(String selector) {
        return String.valueOf(driver.executeScript("return document.querySelector(arguments[0])?.innerText", selector));
    }

    void shows(String selector, String... texts) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(text(selector)).contains(texts));
    }

    void follow(String link) {
        driver.findElement(By.partialLinkText(link)).click();
    }

    /** The second click of two, of which the first was on the page before. */
    void endsDoubleClickOn(String selector) {
        driver.executeScript(
                "arguments[0].dispatchEvent(new MouseEvent('click', {detail: 2, bubbles: true, cancelable: true}))",
                find(selector));
    }

    WebElement focused() {
        return driver.switchTo().activeElement();
    }

    int count(String selector) {
        return driver.findElements(By.cssSelector(selector)).size();
    }

    /** What the console has had since the last time: script errors, failed loads and breaches of the policy. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** Checks that the page fits the width of a phone and of a desktop, in both themes. */
    void inspect(String name) {
        for (int width : List.of(PHONE, DESKTOP)) {
            for (var theme : List.of("dark", "light")) {
                emulate(width, theme);
                assertThat(driver.executeScript("return document.documentElement.scrollWidth"))
                        .as("width of %s", name)
                        .isEqualTo((long) width);
                Optional.ofNullable(System.getProperty("screenshots"))
                        .ifPresent(folder -> save(Path.of(folder, "%s-%d-%s.png".formatted(name, width, theme))));
            }
        }
    }

    @Override
    public void close() {
        driver.quit();
    }

    private void emulate(int width, String theme) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
    }

    /** From the top, since a sticky column would be drawn where the page was scrolled to. */
    private void save(Path file) {
        driver.executeScript("scrollTo(0, 0)");
        var image = driver.executeCdpCommand("Page.captureScreenshot", Map.of("captureBeyondViewport", true));
        try {
            Files.write(file, Base64.getDecoder().decode(String.valueOf(image.get("data"))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ChromeOptions options(File chromium) {
        var options = new ChromeOptions()
                .setBinary(chromium)
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--hide-scrollbars")
                .addArguments("--disable-background-networking", "--disable-component-update", "--disable-sync")
                .addArguments("--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        var logging = new LoggingPreferences();
        logging.enable(LogType.BROWSER, Level.WARNING);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logging);
        return options;
    }

    private static Optional<File> onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
    }
}
