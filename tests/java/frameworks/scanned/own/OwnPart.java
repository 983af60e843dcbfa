package scanned.own;

import org.springframework.stereotype.Component;

/** Found only by scanning. */
@Component
public class OwnPart {}
