//! The drawings in `assets/`, compiled once and filled in for each card.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use serde::Serialize;

static ASSETS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/assets");

static TEMPLATES: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut templates = Environment::new();
    // The escapes that HTML uses are all valid in XML.
    templates.set_auto_escape_callback(|_| AutoEscape::Html);
    // A misspelt name must fail the tests rather than leave a hole in a card.
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.set_trim_blocks(true);
    templates.set_lstrip_blocks(true);
    add_drawings(&mut templates, &ASSETS);
    templates
});

fn add_drawings(templates: &mut Environment<'static>, dir: &'static Dir<'static>) {
    for file in dir.files() {
        if let (Some(name), Some(source)) = (file.path().to_str(), file.contents_utf8())
            && name.ends_with(".svg")
        {
            templates.add_template(name, source).unwrap_or_else(|error| panic!("{error:#}"));
        }
    }
    dir.dirs().for_each(|dir| add_drawings(templates, dir));
}

/// Fills in the `.svg` template at `name`, a path under `assets/`.
///
/// Templates are part of the binary, so a failure is a bug in one of them, and panics.
pub(crate) fn render(name: &str, context: impl Serialize) -> String {
    TEMPLATES
        .get_template(name)
        .and_then(|template| template.render(context))
        .unwrap_or_else(|error| panic!("{error:#}"))
}
