package org.springframework.boot.autoconfigure;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The scan knows the annotation by its name alone. */
@Retention(RetentionPolicy.RUNTIME)
public @interface SpringBootApplication {}
