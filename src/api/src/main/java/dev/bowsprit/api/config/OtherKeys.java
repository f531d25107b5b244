package dev.bowsprit.api.config;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The keys that Prow knows in a record's mapping besides its components. Any further key is reported as unknown, even
 * in {@code config.yaml}, where otherwise only near misses are.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface OtherKeys {
    /** Accepted in silence, since users will notice no difference. */
    String[] ignored() default {};

    /** Reported as having no effect. */
    String[] unsupported() default {};
}
