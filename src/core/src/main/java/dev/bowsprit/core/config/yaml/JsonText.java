package dev.bowsprit.core.config.yaml;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.bowsprit.core.config.yaml.Node.Mapping;
import dev.bowsprit.core.config.yaml.Node.Scalar;
import dev.bowsprit.core.config.yaml.Node.Sequence;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;

/** Writes a tree as JSON. An unquoted scalar becomes a boolean or a number where YAML 1.1 says so. */
public final class JsonText {
    private static final JsonFactory JSON = new JsonFactory();
    private static final Pattern INTEGER = Pattern.compile("-?(0[0-7]{0,15}|0x\\p{XDigit}{1,15}|[1-9]\\d{0,17})");

    private JsonText() {}

    /** Fractions stay text, spelt as they were: Kubernetes has none but quantities, and {@code 1.10} is a version. */
    public static String of(Node node) {
        var text = new StringWriter();
        try (var out = JSON.createGenerator(text)) {
            write(node, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(Node node, JsonGenerator out) throws IOException {
        if (node instanceof Mapping mapping) {
            out.writeStartObject();
            for (var entry : mapping.entries()) {
                out.writeFieldName(entry.key());
                write(entry.value(), out);
            }
            out.writeEndObject();
        } else if (node instanceof Sequence list) {
            out.writeStartArray();
            for (var item : list.items()) {
                write(item, out);
            }
            out.writeEndArray();
        } else {
            writeScalar((Scalar) node, out);
        }
    }

    private static void writeScalar(Scalar scalar, JsonGenerator out) throws IOException {
        if (scalar.isNull()) {
            out.writeNull();
        } else if (scalar.isPlain() && scalar.truth().isPresent()) {
            out.writeBoolean(scalar.truth().get());
        } else if (scalar.isPlain() && INTEGER.matcher(scalar.text()).matches()) {
            out.writeNumber(Long.decode(scalar.text()));
        } else {
            out.writeString(scalar.text());
        }
    }
}
