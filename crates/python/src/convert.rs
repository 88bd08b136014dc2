//! Values and errors on their way between the two languages.

use std::fmt::Display;
use std::time::Duration;

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use plywood_registry::{Observations, RuleValues};
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};
use serde::Serialize;

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

pub fn refusal(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Reads an argument that has whole numbers. One that does not fit is bad input like any other.
pub fn in_range<'a, 'py, T>(value: &'a Bound<'py, PyAny>) -> PyResult<T>
where
    T: FromPyObject<'a, 'py>,
{
    value.extract().map_err(|cause: T::Error| match cause.into() {
        cause if cause.is_instance_of::<PyOverflowError>(value.py()) => {
            refusal(format_args!("{:.60} is out of range", value.to_string()))
        }
        cause => cause,
    })
}

/// An array that takes over `numbers`, with no copy.
pub fn array<'py, T: Element>(
    py: Python<'py>,
    numbers: Vec<T>,
    shape: &[usize],
) -> PyResult<Array<'py, T>> {
    PyArray1::from_vec(py, numbers).reshape(shape)
}

pub fn planes<T: Element>(py: Python<'_>, observations: Observations<T>) -> PyResult<Array<'_, T>> {
    array(py, observations.cells, &observations.shape)
}

/// Dictionaries and lists, with the keys that the commands' JSON has.
pub fn plain_data<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (serde_json::to_string(value).map_err(refusal)?,))
}

pub fn duration(seconds: f64) -> PyResult<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| refusal(format_args!("{seconds} is not a number of seconds")))
}

pub fn rule_values(keywords: Option<&Bound<PyDict>>) -> PyResult<RuleValues> {
    let as_text = |(name, value): (Bound<PyAny>, Bound<PyAny>)| {
        let text = value.str()?.to_string();
        let text = if value.is_instance_of::<PyBool>() { text.to_lowercase() } else { text };
        Ok((name.extract()?, text))
    };
    keywords.into_iter().flatten().map(as_text).collect()
}

/// Says a warning of the libraries as Python does.
pub fn warn(py: Python, warning: &str) -> PyResult<()> {
    const CALLER_OF_THE_PACKAGE: u32 = 2;
    let category = py.get_type::<pyo3::exceptions::PyUserWarning>();
    py.import("warnings")?.call_method1("warn", (warning, category, CALLER_OF_THE_PACKAGE))?;
    Ok(())
}

/// The numbers of anything that NumPy can make an array of, if it has this `shape`.
pub fn floats(name: &str, numbers: &Bound<PyAny>, shape: &[usize]) -> PyResult<Vec<f32>> {
    let array =
        numbers.py().import("numpy")?.call_method1("ascontiguousarray", (numbers, "float32"))?;
    let array = array.cast::<PyArrayDyn<f32>>()?;
    if array.shape() != shape {
        return Err(refusal(format_args!(
            "{name} have the shape {shape:?}, not {:?}",
            array.shape()
        )));
    }
    Ok(array.to_vec()?)
}
