//! Layouts, manifests, nested reading, and the index and trace formats.
