package org.gridtally.importer.schedule;

/**
 * Work for {@code serve} to do on a schedule. A task never overlaps itself, and one that throws is tried again.
 *
 * @param cron a Quartz cron expression, in UTC
 */
public record Task(String name, String cron, Runnable work) {}
