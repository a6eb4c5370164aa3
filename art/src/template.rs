//! The drawings in `assets/`, compiled once and filled in for each card.

use std::sync::LazyLock;

use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use rust_embed::Embed;
use serde::Serialize;

#[derive(Embed)]
#[folder = "assets"]
struct Assets;

static TEMPLATES: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut templates = Environment::new();
    // The escapes that HTML uses are all valid in XML.
    templates.set_auto_escape_callback(|_| AutoEscape::Html);
    // A misspelt name must fail the tests rather than leave a hole in a card.
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.set_trim_blocks(true);
    templates.set_lstrip_blocks(true);
    templates.set_loader(|name| {
        Ok(Assets::get(name).map(|file| String::from_utf8_lossy(&file.data).into()))
    });
    templates
});

/// Fills in the `.svg` template at `name`, a path under `assets/`.
///
/// Panics if rendering fails: templates are part of the binary, so a failure is a bug in one of
/// them.
pub(crate) fn render(name: &str, context: impl Serialize) -> String {
    TEMPLATES
        .get_template(name)
        .and_then(|template| template.render(context))
        .unwrap_or_else(|error| panic!("{error:#}"))
}
