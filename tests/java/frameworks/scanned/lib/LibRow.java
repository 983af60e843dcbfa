package scanned.lib;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** Found only by scanning. */
@Entity
public class LibRow {
  @Id private long id;
}
