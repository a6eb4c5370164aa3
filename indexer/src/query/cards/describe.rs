//! A card query's parameters, for the OpenAPI description.

use super::filter::{CardConditions, CardFilter, Ledger, NAMED_TRAITS, Number, sorts};
use crate::query::{Money, page::Key, params::one_of};
use utoipa::{
    IntoParams, PartialSchema,
    openapi::{
        ArrayBuilder, OneOfBuilder, RefOr, Required, Schema,
        path::{Parameter, ParameterBuilder, ParameterIn, ParameterStyle},
    },
};

fn parameter(name: &str, schema: impl Into<RefOr<Schema>>, description: &str) -> ParameterBuilder {
    ParameterBuilder::new()
        .name(name)
        .parameter_in(ParameterIn::Query)
        .required(Required::False)
        .schema(Some(schema))
        .description(Some(description))
}

/// A parameter that takes several values, separated by commas.
fn list(name: &str, item: impl Into<RefOr<Schema>>, description: &str) -> ParameterBuilder {
    let schema = ArrayBuilder::new().items(item.into());
    parameter(name, schema, description).style(Some(ParameterStyle::Form)).explode(Some(false))
}

impl IntoParams for CardFilter {
    fn into_params(place: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let keys = ["age", "rarity"].into_iter().chain(Number::all().map(Number::name));
        let orders = one_of(keys.flat_map(|key| [key.to_owned(), format!("-{key}")]));
        let sort = parameter("sort", orders, &format!("The default is `id`. It is {}.", sorts()));
        CardConditions::into_params(place).into_iter().chain([sort.build()]).collect()
    }
}

impl IntoParams for CardConditions {
    fn into_params(place: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let search = "The card's name contains each of these words, in any letter case.";
        let mut more = vec![parameter("q", String::schema(), search)];
        for (name, choices) in NAMED_TRAITS.iter() {
            let description = format!("Any of {}.", choices.join(", "));
            more.push(list(name, one_of(choices.iter().copied()), &description));
        }
        for number in Number::all() {
            let name = number.name();
            let schema = || match number.key() {
                Key::Integer(_) => i64::schema(),
                Key::Text(_) => Money::schema(),
            };
            if name == "species" {
                let either = OneOfBuilder::new().item(i64::schema()).item(String::schema());
                more.push(list(name, Schema::from(either), "Any of these numbers or names."));
            } else if matches!(number, Number::Facet(_)) {
                more.push(list(name, schema(), "Any of these numbers, separated by commas."));
            }
            more.push(parameter(&format!("min_{name}"), schema(), "At least this."));
            more.push(parameter(&format!("max_{name}"), schema(), "At most this."));
        }
        let more = more.into_iter().map(ParameterBuilder::build);
        Ledger::into_params(place).into_iter().chain(more).collect()
    }
}
