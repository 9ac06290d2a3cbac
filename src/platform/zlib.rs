//! Packs bytes as a zlib stream, and unpacks them within a limit.

use zlib_rs::{Deflate, DeflateFlush, Inflate, InflateError, InflateFlush, Status};

const BEST_LEVEL: i32 = 9;
const WINDOW_BITS: u8 = 15;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnpackError {
    CutShort,
    Damaged,
    OverLimit,
}

/// Whatever `bytes` share with `dictionary` takes almost no room. It may be empty.
pub fn pack(bytes: &[u8], dictionary: &[u8]) -> Vec<u8> {
    /// The header names the dictionary in this many more bytes.
    const DICTIONARY_ID: usize = 4;

    let mut stream = Deflate::new(BEST_LEVEL, true, WINDOW_BITS);
    stream.set_dictionary(dictionary).expect("nothing has been packed yet");
    let mut packed = vec![0; zlib_rs::compress_bound(bytes.len()) + DICTIONARY_ID];
    stream.compress(bytes, &mut packed, DeflateFlush::Finish).expect("there is room for it all");
    packed.truncate(stream.total_out() as usize);
    packed
}

/// Whatever follows the end of the stream is passed over.
pub fn unpack(packed: &[u8], dictionary: &[u8], limit: usize) -> Result<Vec<u8>, UnpackError> {
    let mut stream = Inflate::new(true, WINDOW_BITS);
    let mut bytes = Vec::new();
    let mut piece = vec![0; 1 << 16];
    loop {
        let unread = &packed[stream.total_in() as usize..];
        let status = stream.decompress(unread, &mut piece, InflateFlush::NoFlush);
        bytes.extend_from_slice(&piece[..stream.total_out() as usize - bytes.len()]);
        match status {
            _ if bytes.len() > limit => return Err(UnpackError::OverLimit),
            Ok(Status::StreamEnd) => return Ok(bytes),
            Ok(Status::Ok) => {}
            Ok(Status::BufError) => return Err(UnpackError::CutShort),
            Err(InflateError::NeedDict { .. }) if stream.set_dictionary(dictionary).is_ok() => {}
            Err(_) => return Err(UnpackError::Damaged),
        }
    }
}
