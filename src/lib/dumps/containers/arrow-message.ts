// The header of an Arrow message: FlatBuffers tables, whose fields are numbered as in Arrow's Message.fbs and Schema.fbs.

const [SCHEMA, DICTIONARY] = [1, 2];
export const RECORD_BATCH = 3;

/** Throws a RangeError for a list that is longer than the header, which the library would try to allocate. */
export function readHeader(view: DataView): {type: number; bodyLength: number} {
  /** The place of a table's field, or 0 if it has none. */
  const place = (table: number, field: number): number => {
    const slots = table - view.getInt32(table, true);
    const offset = 4 + 2 * field < view.getInt16(slots, true) ? view.getInt16(slots + 4 + 2 * field, true) : 0;
    return offset && table + offset;
  };
  const follow = (at: number): number => at && at + view.getUint32(at, true);
  const items = (table: number, field: number): number[] => {
    const list = follow(place(table, field));
    const length = list && view.getUint32(list, true);
    if (list + 4 * length > view.byteLength) throw new RangeError("a list in a header is longer than the header");
    return Array.from({length}, (_, i) => list + 4 + 4 * i);
  };
  const checkField = (field: number): void => {
    items(field, 6);
    items(field, 5).map(follow).forEach(checkField);
  };
  const checkBatch = (batch: number): void => {
    items(batch, 4);
    // Each column's length and nulls, then each buffer's start and length: pairs of 64-bit integers.
    for (const [field, most] of [
      [1, 8 * (bodyLength + view.byteLength)],
      [2, bodyLength]
    ]) {
      const [first, ...others] = items(batch, field);
      for (let i = 0; first && i < 2 * (others.length + 1); i++)
        if (view.getBigUint64(first + 8 * i, true) > most) throw new RangeError("a column is longer than its batch");
    }
  };

  const message = view.getUint32(0, true);
  const bodyLength = place(message, 3) && Number(view.getBigUint64(place(message, 3), true));
  const type = place(message, 1) && view.getUint8(place(message, 1));
  const header = follow(place(message, 2));
  items(message, 4);
  if (type === SCHEMA) {
    items(header, 2);
    items(header, 1).map(follow).forEach(checkField);
  } else checkBatch(type === DICTIONARY ? follow(place(header, 1)) : header);
  return {type, bodyLength};
}
