package scanned.lib;

import org.springframework.stereotype.Component;

/** Found only by scanning. */
@Component
public class LibPart {}
