//! The `@FILE` that `java` and `native-image` take their arguments from.

/// The file's text, from which each argument reads back unchanged.
pub fn argument_file(arguments: &[impl AsRef<str>]) -> String {
    let escapes = [('\\', r"\\"), ('"', r#"\""#), ('\n', r"\n"), ('\r', r"\r")];
    let lines = arguments.iter().map(|argument| {
        let escape = |text: String, &(from, to)| text.replace(from, to);
        format!(
            "\"{}\"\n",
            escapes.iter().fold(argument.as_ref().to_owned(), escape)
        )
    });
    lines.collect()
}
