// Zips for the tests and benchmarks to drop on the page, and those that it gives.
import { crc32, inflateRawSync } from "node:zlib";

/**
 * A zip that stores these texts as they are.
 * @param {Record<string, string>} entries
 */
export function zip(entries) {
  /** @param {number[]} values */
  const numbers = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  /** @type {[Buffer[], Buffer[]]} */
  const [parts, directory] = [[], []];
  for (const [name, text] of Object.entries(entries).map((entry) => entry.map((each) => Buffer.from(each)))) {
    const header = Buffer.concat([Buffer.from([20, 0, 0, 0, 0, 0, 0, 0, 33, 0]), numbers(crc32(text), text.length, text.length, name.length)]);
    directory.push(numbers(0x02014b50), Buffer.from([20, 0]), header, Buffer.alloc(10), numbers(Buffer.concat(parts).length), name);
    parts.push(numbers(0x04034b50), header, name, text);
  }
  const [body, list] = [parts, directory].map((each) => Buffer.concat(each));
  return Buffer.concat([body, list, numbers(0x06054b50, 0, Object.keys(entries).length * 0x10001, list.length, body.length), Buffer.alloc(2)]);
}

/**
 * The files of a zip archive, by name.
 * @param {Buffer} bytes
 */
export function unzipped(bytes) {
  /** @type {Record<string, string>} */
  const files = {};
  for (let at = bytes.readUInt32LE(bytes.length - 6); bytes.readUInt32LE(at) === 0x02014b50; ) {
    const [name, extra, comment] = [28, 30, 32].map((field) => bytes.readUInt16LE(at + field));
    const header = bytes.readUInt32LE(at + 42);
    const start = header + 30 + bytes.readUInt16LE(header + 26) + bytes.readUInt16LE(header + 28);
    const packed = bytes.subarray(start, start + bytes.readUInt32LE(at + 20));
    const isStored = bytes.readUInt16LE(at + 10) === 0;
    files[bytes.toString("utf8", at + 46, at + 46 + name)] = (isStored ? packed : inflateRawSync(packed)).toString();
    at += 46 + name + extra + comment;
  }
  return files;
}
