package dev.bowsprit.api.config;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Drops the invalid items of a component's lists with a warning, instead of refusing the configuration. This is for
 * lists that Prow does not check at load, so that files which work there go on working.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface SkipInvalid {}
