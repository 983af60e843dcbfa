package scanned.own;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** Found only by scanning. */
@Entity
public class OwnRow {
  @Id private long id;
}
