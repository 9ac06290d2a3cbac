//! Plain values between TOML text and Rust types. Serde sees a value only after [`normalize`].

mod document;
mod key_path;
mod normalize;
mod plain_words;
mod problem;
mod schema;
mod spelling;
pub mod toml_writer;

pub use self::{
    document::*, key_path::*, normalize::*, plain_words::*, problem::*, schema::*, spelling::*,
};
