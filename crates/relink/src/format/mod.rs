//! Bytes to trees and tables. Nothing here knows what an action is.

mod builder;
mod bxm;
pub mod curves;
mod document;
mod json;
pub mod mot;
mod msgpack;
mod xml;

pub use document::{Document, Form, Kind, Node};
