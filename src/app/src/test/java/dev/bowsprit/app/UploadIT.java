package dev.bowsprit.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.bowsprit.sandbox.storage.SandboxGcs;
import dev.bowsprit.sandbox.storage.SandboxS3;
import dev.bowsprit.storage.bucket.Bucket;
import dev.bowsprit.storage.bucket.BucketPath;
import dev.bowsprit.storage.censor.Censoring;
import dev.bowsprit.storage.upload.UploadArguments;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code bowsprit upload} from the jar, with the arguments that a pod gives it. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class UploadIT {
    private static final String SECRET = "correct-horse-battery";

    private final Path folder;
    private final Path artifacts;
    private final Path key;
    private final List<Process> started = new ArrayList<>();
    private final HttpServer proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    UploadIT(@TempDir Path folder) throws IOException {
        this.folder = folder;
        key = folder.resolve("key.json");
        artifacts = Files.createDirectories(folder.resolve("artifacts"));
        Files.writeString(Files.createDirectories(folder.resolve("secrets/0")).resolve("token"), SECRET + "\n");
        Files.writeString(folder.resolve("hosts"), "127.0.0.1 localhost");
        proxy.start();
    }

    @AfterEach
    void stop() {
        started.forEach(Process::destroyForcibly);
        proxy.stop(0);
    }

    @Test
    void onGooglesEmulatorItCensorsNamesWhatItWithholdsAndSkipsLinks() throws Exception {
        var gcs = SandboxGcs.shared().address();
        Files.writeString(artifacts.resolve("a #1.txt"), "token " + SECRET);
        try (var out = new GZIPOutputStream(Files.newOutputStream(artifacts.resolve("pod.log.gz")))) {
            out.write(("token " + SECRET).getBytes(UTF_8));
        }
        Files.write(artifacts.resolve("broken.gz"), new byte[] {0x1F, (byte) 0x8B, 8, 0});
        Files.writeString(Files.createDirectories(artifacts.resolve("raw")).resolve("b.txt"), SECRET);
        Files.createSymbolicLink(artifacts.resolve("link"), folder.resolve("secrets/0/token"));
        Files.createFile(artifacts.resolve("empty"));
        Files.writeString(folder.resolve("start"), "now");

        Files.writeString(key, SandboxGcs.keyFor(gcs));
        var upload = start("gs://logs/run", gcs);

        assertThat(outputOf(upload))
                .startsWith("[The artifact broken.gz is missing: it cannot be searched for secrets")
                .hasLineCount(1);
        assertThat(upload.waitFor()).isOne();
        var bucket = Bucket.open(BucketPath.parse("logs"), Optional.of(SandboxGcs.keyFor(gcs)), Optional.of(gcs));
        assertThat(bucket.list("run/", false, 10))
                .extracting(Bucket.Entry::key)
                .containsExactly("run/a %231.txt", "run/empty", "run/pod.log");
        for (var key : List.of("run/a %231.txt", "run/pod.log")) {
            assertThat(bucket.read(key, 2).orElseThrow()).hasContent("ken " + "*".repeat(SECRET.length()));
        }
        assertThat(bucket.read("run/raw/b.txt", 0).orElseThrow()).hasContent(SECRET);
        assertThat(bucket.read("run/link", 0)).isEmpty();
    }

    /** The emulator takes one chunk only, so the proxy answers as GCS's documentation says, and loses half of one. */
    @Test
    void onSigtermItSavesWhatIsThereInChunksThroughTheProxy() throws Exception {
        var content = new byte[9 << 20];
        new Random(1).nextBytes(content);
        var stored = new ByteArrayOutputStream();
        var hasFailed = new AtomicBoolean();
        proxy.createContext("/token", call -> answer(call, 200, "{\"access_token\": \"t\", \"expires_in\": 3600}"));
        proxy.createContext("/upload/", call -> {
            call.getResponseHeaders().set("Location", "http://gcs.test/session");
            answer(call, "Bearer t".equals(call.getRequestHeaders().getFirst("Authorization")) ? 200 : 401, "");
        });
        proxy.createContext("/session", call -> {
            var chunk = call.getRequestBody().readAllBytes();
            boolean fails = stored.size() > 0 && !hasFailed.getAndSet(true);
            if (call.getRequestHeaders().getFirst("Content-Range").startsWith("bytes " + stored.size() + "-")) {
                stored.write(chunk, 0, fails ? chunk.length / 2 : chunk.length);
            }
            call.getResponseHeaders().set("Range", "bytes=0-" + (stored.size() - 1));
            answer(call, fails ? 503 : stored.size() < content.length ? 308 : 200, "{}");
        });
        Files.write(artifacts.resolve("core"), content);
        var gcs = URI.create("http://gcs.test");
        new ProcessBuilder("mkfifo", key.toString()).start().waitFor();
        var upload = start("gs://logs/run", gcs);
        // It reads its key once it is ready for the signal.
        try (var pipe = Files.newOutputStream(key)) {
            Files.delete(key);
            Files.writeString(key, SandboxGcs.keyFor(gcs));
            pipe.flush();
        }
        assertThat(stored.size()).isZero();

        upload.toHandle().destroy();

        assertThat(outputOf(upload)).isEmpty();
        assertThat(hasFailed).isTrue();
        assertThat(Arrays.equals(stored.toByteArray(), content)).isTrue();
    }

    @Test
    void aRefusedCredentialIsOneLineWithoutTheCredential() throws Exception {
        proxy.createContext(
                "/",
                call -> answer(
                        call,
                        403,
                        "<Error><Code>InvalidAccessKeyId</Code><Message>" + SandboxS3.SECRET_KEY
                                + "</Message></Error>"));
        Files.writeString(artifacts.resolve("junit.xml"), "<testsuite/>");
        Files.writeString(folder.resolve("start"), "now");

        Files.writeString(key, SandboxS3.credentialsFor(80).replace("127.0.0.1", "s3.test"));
        var upload = start("s3://logs/run", URI.create("http://gcs.test"));

        assertThat(outputOf(upload).lines())
                .containsExactly(
                        "[The upload of artifacts was given up: s3://logs refuses the credentials (HTTP 403 InvalidAccessKeyId).]",
                        "[The artifact junit.xml is missing: the upload did not finish.]");
    }

    /** Names resolve from the test's own file alone, so only the proxy can answer for those under {@code .test}. */
    private Process start(String target, URI gcs) throws IOException {
        var arguments = new UploadArguments(
                "artifacts",
                BucketPath.parse(target),
                Optional.of("key.json"),
                Optional.of(gcs),
                Map.of("pb", "a/b; c=d"),
                "secrets",
                new Censoring(List.of(), List.of("raw"), 0),
                "start",
                Duration.ofMinutes(2),
                Duration.ofMinutes(2));
        var command = new ArrayList<>(QuickJava.with("-Djdk.net.hosts.file=hosts"));
        command.addAll(arguments.words());
        var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment()
                .put("HTTP_PROXY", "127.0.0.1:" + proxy.getAddress().getPort());
        started.add(builder.start());
        return started.get(0);
    }

    private static String outputOf(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    private static void answer(HttpExchange call, int status, String body) throws IOException {
        try (call) {
            call.getRequestBody().readAllBytes();
            call.getResponseHeaders()
                    .set("Content-Type", body.startsWith("<") ? "application/xml" : "application/json");
            call.sendResponseHeaders(status, body.isEmpty() ? -1 : body.length());
            call.getResponseBody().write(body.getBytes(UTF_8));
        }
    }
}
