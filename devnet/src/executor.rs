//! Runs the runtime that is linked into this binary, so that building needs no Wasm target.

use crate::runtime;
use codec::Encode;
use sc_executor::{RuntimeVersionOf, error::Error, with_externalities_safe};
use sp_core::traits::{CallContext, CodeExecutor, ReadRuntimeVersion, RuntimeCode};
use sp_externalities::Externalities;
use sp_version::RuntimeVersion;

#[derive(Clone)]
pub struct NativeExecutor;

impl CodeExecutor for NativeExecutor {
    type Error = Error;

    fn call(
        &self,
        ext: &mut dyn Externalities,
        _code: &RuntimeCode,
        method: &str,
        data: &[u8],
        _context: CallContext,
    ) -> (Result<Vec<u8>, Error>, bool) {
        let output = with_externalities_safe(ext, || runtime::api::dispatch(method, data))
            .and_then(|output| output.ok_or_else(|| Error::MethodNotFound(method.into())));
        (output, true)
    }
}

impl ReadRuntimeVersion for NativeExecutor {
    fn read_runtime_version(&self, _: &[u8], _: &mut dyn Externalities) -> Result<Vec<u8>, String> {
        Ok(runtime::VERSION.encode())
    }
}

impl RuntimeVersionOf for NativeExecutor {
    fn runtime_version(
        &self,
        _: &mut dyn Externalities,
        _: &RuntimeCode,
    ) -> Result<RuntimeVersion, Error> {
        Ok(runtime::VERSION)
    }
}
