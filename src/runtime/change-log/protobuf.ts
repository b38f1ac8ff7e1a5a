/** As much of Protocol Buffers' wire format as one message needs. */
import { entries, isList, isObject, type Json, type JsonObject } from '../../json/value.js';

const [VARINT, DOUBLE, LENGTH_DELIMITED] = [0, 1, 2];

/** A field that holds a string, or else a message of these fields. */
export function field(number: number, content: string | readonly Buffer[]): Buffer {
  const bytes = typeof content === 'string' ? Buffer.from(content) : Buffer.concat(content);
  return Buffer.concat([Buffer.from([...keyOf(number, LENGTH_DELIMITED), ...varint(bytes.length)]), bytes]);
}

/** A field that holds a whole number that is not negative, a boolean or an enum. */
export function integerField(number: number, value: number): Buffer {
  return Buffer.from([...keyOf(number, VARINT), ...varint(value)]);
}

/** The fields of a `google.protobuf.Timestamp`. */
export function timestampOf(ms: number): Buffer[] {
  return [integerField(1, Math.floor(ms / 1000)), integerField(2, (ms % 1000) * 1e6)];
}

/** The fields of a `google.protobuf.Struct`. */
export function structOf(object: JsonObject): Buffer[] {
  return entries(object).map(([key, value]) => field(1, [field(1, key), field(2, [valueOf(value)])]));
}

/** The one field of a `google.protobuf.Value`. */
function valueOf(value: Json): Buffer {
  if (typeof value === 'number') return doubleField(2, value);
  if (typeof value === 'string') return field(3, value);
  if (typeof value === 'boolean') return integerField(4, Number(value));
  if (isObject(value)) return field(5, structOf(value));
  if (!isList(value)) return integerField(1, 0);
  const elements = value.map((element) => field(1, [valueOf(element)]));
  return field(6, elements);
}

function doubleField(number: number, value: number): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleLE(value);
  return Buffer.from([...keyOf(number, DOUBLE), ...bytes]);
}

function keyOf(number: number, wireType: number): number[] {
  return varint(number * 8 + wireType);
}

function varint(value: number): number[] {
  return value < 128 ? [value] : [128 + (value % 128), ...varint(Math.floor(value / 128))];
}
