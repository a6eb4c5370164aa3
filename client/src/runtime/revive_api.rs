//! The methods of `ReviveApi`. pallet-revive 0.20 deprecates each for a twin named `*_versioned`,
//! whose input and output are the same bytes, as the first variant of an enum.

use super::Runtime;
use crate::{Error, Result};
use scale_info::TypeDef;

const FIRST_VERSION: u8 = 0;

/// A method, in the newest form that a runtime has.
pub struct ReviveMethod {
    method: String,
    is_versioned: bool,
}

impl Runtime {
    pub fn revive_api(&self, method: &str) -> ReviveMethod {
        let versioned = format!("{method}_versioned");
        let is_versioned = self.declared_output(&versioned).is_some();
        ReviveMethod { method: if is_versioned { versioned } else { method.into() }, is_versioned }
    }

    /// The type of what [`ReviveMethod::output`] gives.
    pub(super) fn output_type(&self, api: &ReviveMethod) -> Result<u32> {
        let first_field = |id: u32| match &self.metadata.types().resolve(id)?.type_def {
            TypeDef::Variant(versions) => Some(versions.variants.first()?.fields.first()?.ty.id),
            TypeDef::Composite(payload) => Some(payload.fields.first()?.ty.id),
            _ => None,
        };
        let declared = self.declared_output(&api.method);
        let bare = if api.is_versioned {
            declared.and_then(first_field).and_then(first_field)
        } else {
            declared
        };
        bare.ok_or_else(|| Error::unreadable("the chain's ReviveApi"))
    }

    fn declared_output(&self, method: &str) -> Option<u32> {
        let api = self.metadata.runtime_api_trait_by_name("ReviveApi")?;
        Some(api.method_by_name(method)?.output_ty())
    }
}

impl ReviveMethod {
    /// The name to pass to `state_call`.
    pub fn name(&self) -> String {
        format!("ReviveApi_{}", self.method)
    }

    pub fn input(&self, arguments: &[u8]) -> Vec<u8> {
        [self.version(), arguments].concat()
    }

    pub fn output<'a>(&self, answer: &'a [u8]) -> Result<&'a [u8]> {
        let unreadable = || Error::unreadable(format!("the answer to {}", self.name()));
        answer.strip_prefix(self.version()).ok_or_else(unreadable)
    }

    fn version(&self) -> &'static [u8] {
        if self.is_versioned { &[FIRST_VERSION] } else { &[] }
    }
}
