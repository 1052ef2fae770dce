package org.gridtally.telemetry.ldms;

/**
 * How far a file has been read. It only saves time: samples that are read twice count once.
 *
 * @param stamp the file's size and time of change
 * @param offset where the last whole line starts, in bytes after any decompression
 * @param lineStart that line's first bytes, which show whether this is still the same file
 * @param header the one in force there
 */
record Bookmark(String stamp, long offset, long line, String lineStart, String header) {}
