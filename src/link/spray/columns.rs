//! A table of whole numbers as bytes, a column at a time, since like numbers compress best side by side.
//!
//! Each number is a zigzag varint, as in Protocol Buffers: 0, −1, 1, −2 … become 0, 1, 2, 3 …, written seven bits to a
//! byte from the lowest up, with the top bit set in every byte but the last.

const MORE: u8 = 0x80;
const BITS_PER_BYTE: usize = 7;

pub(super) fn write<const COLUMNS: usize>(rows: &[[i64; COLUMNS]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for column in 0..COLUMNS {
        for row in rows {
            write_number(row[column], &mut bytes);
        }
    }
    bytes
}

/// `None` unless the bytes are exactly that many rows.
pub(super) fn read<const COLUMNS: usize>(bytes: &[u8], count: usize) -> Option<Vec<[i64; COLUMNS]>> {
    let mut bytes = bytes.iter().copied();
    let mut rows = vec![[0; COLUMNS]; count];
    for column in 0..COLUMNS {
        for row in &mut rows {
            row[column] = read_number(&mut bytes)?;
        }
    }
    bytes.next().is_none().then_some(rows)
}

fn write_number(number: i64, bytes: &mut Vec<u8>) {
    let mut rest = ((number << 1) ^ (number >> 63)).cast_unsigned();
    while rest >= u64::from(MORE) {
        bytes.push(rest as u8 | MORE);
        rest >>= BITS_PER_BYTE;
    }
    bytes.push(rest as u8);
}

fn read_number(bytes: &mut impl Iterator<Item = u8>) -> Option<i64> {
    let mut zigzag = 0_u64;
    for shift in (0..u64::BITS).step_by(BITS_PER_BYTE) {
        let byte = bytes.next()?;
        zigzag |= u64::from(byte & !MORE) << shift;
        if byte & MORE == 0 {
            return Some((zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed());
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_zigzag_varints_column_by_column() {
        // 150 is 300 in zigzag, and 300 is 44 + 2 × 128.
        assert_eq!(write(&[[0, 150], [-1, 1]]), [0, 1, 128 + 44, 2, 2]);
        let extremes = [[i64::MIN, i64::MAX]];
        assert_eq!(read(&write(&extremes), 1), Some(extremes.to_vec()));
        assert_eq!(read::<2>(&[0, 128], 1), None);
        assert_eq!(read::<2>(&[0, 0, 0], 1), None);
    }
}
