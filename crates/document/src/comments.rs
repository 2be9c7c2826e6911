//! The comments of a file, which the document keeps so that saving it does not lose them.

/// The comments of one table, as pairs of a key and the comment lines above that key. The empty key stands for the
/// table itself.
pub type Comments = Vec<(String, String)>;
