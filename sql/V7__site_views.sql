-- The rules behind a site manager's questions. The console and the dashboards both read these views.
-- A view named public_* holds no user name, job name or job; one named staff_* may; site_* views serve the others.
-- Each comment gives the query to run, with :from and :to for the first and last day, :from_month for the first day of
-- :from's month, and :from_s and :to_s for seconds since 1970. A time in _ms becomes hours when divided by 3600e3.
-- The console also reads this file, to apply settings that are not stored yet: keep semicolons out of a view's text.

INSERT IGNORE INTO calendar_day (day, month_start, start_s)
WITH digit (n) AS (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9))
SELECT day, day - INTERVAL DAYOFMONTH(day) - 1 DAY, DATEDIFF(day, DATE '1970-01-01') * 86400
FROM (SELECT DATE '2000-01-01' + INTERVAL a.n + 10 * b.n + 100 * c.n + 1000 * d.n + 10000 * e.n DAY AS day
  FROM digit a, digit b, digit c, digit d, digit e WHERE e.n < 2) days
ORDER BY day;

REPLACE INTO bin_label (histogram, bin, label, category, last_value_s) VALUES
  ('efficiency', 0, '0-10%', '', NULL), ('efficiency', 10, '10-20%', '', NULL), ('efficiency', 20, '20-30%', '', NULL),
  ('efficiency', 30, '30-40%', '', NULL), ('efficiency', 40, '40-50%', '', NULL), ('efficiency', 50, '50-60%', '', NULL),
  ('efficiency', 60, '60-70%', '', NULL), ('efficiency', 70, '70-80%', '', NULL), ('efficiency', 80, '80-90%', '', NULL),
  ('efficiency', 90, '90-100%', '', NULL), ('efficiency', 100, '100%+', '', NULL),
  ('memory', 0, '0-10%', '', NULL), ('memory', 10, '10-20%', '', NULL), ('memory', 20, '20-30%', '', NULL),
  ('memory', 30, '30-40%', '', NULL), ('memory', 40, '40-50%', '', NULL), ('memory', 50, '50-60%', '', NULL),
  ('memory', 60, '60-70%', '', NULL), ('memory', 70, '70-80%', '', NULL), ('memory', 80, '80-90%', '', NULL),
  ('memory', 90, '90-100%', '', NULL), ('memory', 100, '100%+', '', NULL),
  ('size', 1, '1', 'single-core', NULL), ('size', 2, '2-7', 'multi-core', NULL), ('size', 8, '8', 'multi-core', NULL),
  ('size', 9, '9-16', 'multi-core', NULL), ('size', 17, '17-64', 'multi-core', NULL),
  ('size', 65, '65-256', 'multi-core', NULL), ('size', 257, '257+', 'multi-core', NULL),
  ('wait', 0, '0 s', '', 0), ('wait', 1, '1-5 s', '', 4), ('wait', 5, '5-15 s', '', 14), ('wait', 15, '15-30 s', '', 29),
  ('wait', 30, '30-60 s', '', 59), ('wait', 60, '1-2 min', '', 119), ('wait', 120, '2-5 min', '', 299),
  ('wait', 300, '5-10 min', '', 599), ('wait', 600, '10-20 min', '', 1199), ('wait', 1200, '20-30 min', '', 1799),
  ('wait', 1800, '30-60 min', '', 3599), ('wait', 3600, '1-2 h', '', 7199), ('wait', 7200, '2-4 h', '', 14399),
  ('wait', 14400, '4-8 h', '', 28799), ('wait', 28800, '8-12 h', '', 43199), ('wait', 43200, '12-24 h', '', 86399),
  ('wait', 86400, '1-2 d', '', 172799), ('wait', 172800, '2-4 d', '', 345599), ('wait', 345600, '4-7 d', '', 604799),
  ('wait', 604800, '7 d+', '', NULL),
  ('outcome', 0, 'UNKNOWN', 'other', NULL), ('outcome', 1, 'COMPLETED', 'completed', NULL),
  ('outcome', 2, 'FAILED', 'failed', NULL), ('outcome', 3, 'TIMEOUT', 'timed out', NULL),
  ('outcome', 4, 'CANCELLED', 'cancelled', NULL), ('outcome', 5, 'NODE_FAIL', 'failed', NULL),
  ('outcome', 6, 'PREEMPTED', 'preempted', NULL), ('outcome', 7, 'OUT_OF_MEMORY', 'failed', NULL),
  ('outcome', 8, 'BOOT_FAIL', 'failed', NULL), ('outcome', 9, 'DEADLINE', 'timed out', NULL),
  ('outcome', 10, 'REQUEUED', 'requeued', NULL), ('outcome', 11, 'RESIZING', 'other', NULL),
  ('outcome', 12, 'REVOKED', 'other', NULL), ('outcome', 13, 'OTHER', 'other', NULL);

-- ---- Days

-- Each cluster's months, from the first with usage to the last with usage or a collection.
CREATE OR REPLACE VIEW site_span AS
SELECT c.cluster_id, c.cluster, m.first_month,
  LAST_DAY(GREATEST(m.last_month, DATE '1970-01-01' + INTERVAL COALESCE(s.cursor_s, 0) DIV 86400 DAY)) AS last_day
FROM (
  SELECT cluster_id, MIN(month_start) AS first_month, MAX(month_start) AS last_month
  FROM (
    SELECT cluster_id, period_start AS month_start FROM rollup_vo WHERE period_kind = 'month'
    UNION ALL
    SELECT cluster_id, first_day - INTERVAL DAYOFMONTH(first_day) - 1 DAY FROM rollup_legacy
    WHERE last_day <= LAST_DAY(first_day)) months
  GROUP BY cluster_id) m
JOIN cluster c ON c.cluster_id = m.cluster_id
LEFT JOIN collector_state s ON s.cluster = c.cluster;

-- The days of all those months, up to today, whose seconds are those that have passed. A year of pledges starts on 1 April.
--   SELECT SUM(seconds) FROM public_day WHERE day BETWEEN :from AND :to
CREATE OR REPLACE VIEW public_day AS
SELECT day, month_start, YEAR(day) - (MONTH(day) < 4) AS pledge_year, start_s,
  LEAST(86400, UNIX_TIMESTAMP() - start_s) AS seconds
FROM calendar_day
WHERE start_s < UNIX_TIMESTAMP()
  AND day BETWEEN (SELECT MIN(first_month) FROM site_span) AND (SELECT MAX(last_day) FROM site_span);

-- One row that says what is set, for a helpful word where it is not.
--   SELECT pledges, prices, share_targets, capacities, node_events, currency FROM public_setup
CREATE OR REPLACE VIEW public_setup AS
SELECT (SELECT COUNT(*) FROM site_pledge) AS pledges, (SELECT COUNT(*) FROM site_price) AS prices,
  (SELECT COUNT(*) FROM site_share) AS share_targets,
  (SELECT COUNT(*) FROM site_capacity) + (SELECT COUNT(*) FROM cluster_capacity) AS capacities,
  EXISTS (SELECT 1 FROM cluster_capacity) AS node_events, (SELECT MAX(currency) FROM site_price) AS currency;

-- ---- Waste, efficiency and waiting. Idle time by VO and user is idle_core_ms in public_usage and staff_usage.

-- Histograms of the runs that ended in each month: always filter on histogram. Only 'wait' has a partition.
CREATE OR REPLACE VIEW staff_bin AS
SELECT r.histogram, r.period_start AS month_start, c.cluster, r.vo, r.partition_name, r.bin, l.label, l.category,
  l.last_value_s, r.jobs, r.core_ms, r.measured_core_ms, r.cpu_ms, r.wait_s, r.memory_mib_s, r.peak_memory_mib_s,
  IF(l.category IN ('failed', 'timed out', 'preempted', 'requeued'), r.core_ms, 0) AS lost_core_ms
FROM rollup_bin r
LEFT JOIN cluster c ON c.cluster_id = r.cluster_id
LEFT JOIN bin_label l ON l.histogram = r.histogram AND l.bin = r.bin;

-- The spread of efficiency; the same for 'memory' (peak as a share of what was asked) and 'wait':
--   SELECT label, SUM(jobs), SUM(core_ms) / 3600e3 FROM public_bin
--   WHERE histogram = 'efficiency' AND month_start BETWEEN :from_month AND :to GROUP BY bin, label ORDER BY bin
-- Single-core against multi-core (or by label):
--   SELECT category, SUM(core_ms) / 3600e3, 1e0 * SUM(cpu_ms) / SUM(measured_core_ms) FROM public_bin
--   WHERE histogram = 'size' AND month_start BETWEEN :from_month AND :to GROUP BY category
-- Time lost to failed, timed-out, preempted and requeued runs (or by label, which is the state, or by vo):
--   SELECT category, SUM(lost_core_ms) / 3600e3 FROM public_bin
--   WHERE histogram = 'outcome' AND month_start BETWEEN :from_month AND :to GROUP BY category
-- Memory asked against used, in GiB hours:
--   SELECT vo, SUM(memory_mib_s) / 3686400e0, SUM(peak_memory_mib_s) / 3686400e0 FROM public_bin
--   WHERE histogram = 'memory' AND month_start BETWEEN :from_month AND :to GROUP BY vo
-- Percentiles of the wait. A bin's waits are taken to lie evenly around their mean, as widely as the bin allows. This
-- must follow the sums over the range, so no view can hold it:
--   SELECT vo, SUM(n) AS jobs, SUM(n * mean) / SUM(n) AS mean_wait_s,
--     MAX(IF(below < 0.5 * total, mean + half * (2 * LEAST(1, (0.5e0 * total - below) / n) - 1), NULL)) AS p50_wait_s,
--     MAX(IF(below < 0.9 * total, mean + half * (2 * LEAST(1, (0.9e0 * total - below) / n) - 1), NULL)) AS p90_wait_s
--   FROM (SELECT vo, n, mean, LEAST(mean - bin, COALESCE(top - mean, mean - bin)) AS half,
--       SUM(n) OVER (PARTITION BY vo ORDER BY bin) - n AS below, SUM(n) OVER (PARTITION BY vo) AS total
--     FROM (SELECT vo, bin, MAX(last_value_s) AS top, SUM(jobs) AS n, 1e0 * SUM(wait_s) / SUM(jobs) AS mean FROM public_bin
--       WHERE histogram = 'wait' AND month_start BETWEEN :from_month AND :to GROUP BY vo, bin HAVING n > 0) bins) ranked
--   GROUP BY vo
CREATE OR REPLACE VIEW public_bin AS
SELECT histogram, month_start, cluster,
  IF(LOWER(vo) IN (SELECT name FROM private_name), _utf8mb4'personal' COLLATE utf8mb4_nopad_bin, vo) AS vo,
  IF(LOWER(partition_name) IN (SELECT name FROM private_name), _utf8mb4'personal' COLLATE utf8mb4_nopad_bin, partition_name)
    AS partition_name,
  bin, label, category, last_value_s, jobs, core_ms, measured_core_ms, cpu_ms, wait_s, memory_mib_s, peak_memory_mib_s,
  lost_core_ms
FROM staff_bin;

-- ---- Fullness

-- Slurm's account of a cluster's size, day by day, as far as the collector has read it.
-- Here and in public_node_down, a LIMIT that is never reached keeps a query's filters and groups out of the join. With
-- them MariaDB would try every event against every day, and not look up the days of each.
CREATE OR REPLACE VIEW site_event_day AS
SELECT d.day, d.month_start, k.cluster, k.nodes, k.cpus, k.gpus,
  LEAST(COALESCE(k.end_s, UNIX_TIMESTAMP()), d.start_s + 86400) - GREATEST(k.start_s, d.start_s) AS seconds,
  GREATEST(0, LEAST(COALESCE(k.end_s, s.events_cursor_s, UNIX_TIMESTAMP()), d.start_s + 86400)
    - GREATEST(k.start_s, d.start_s)) AS watched_s
FROM cluster_capacity k
LEFT JOIN collector_state s ON s.cluster = k.cluster
STRAIGHT_JOIN calendar_day d ON d.day BETWEEN DATE '1970-01-01' + INTERVAL k.start_s DIV 86400 DAY
  AND DATE '1970-01-01' + INTERVAL (COALESCE(k.end_s, UNIX_TIMESTAMP()) - 1) DIV 86400 DAY
LIMIT 9223372036854775807;

-- A day's mean capacity is Slurm's where the collector has it, and else the configuration's. NULL is unknown.
-- Here and in public_load, '+ 0' makes MariaDB look the sums up by their day, and not by their cluster.
CREATE OR REPLACE VIEW site_capacity_day AS
SELECT d.day, d.month_start, d.seconds, s.cluster_id, s.cluster,
  COALESCE(e.cores, own.cores, other.cores) AS cores, COALESCE(e.gpus, own.gpus, other.gpus) AS gpus
FROM site_span s
JOIN public_day d ON d.day BETWEEN s.first_month AND s.last_day
LEFT JOIN (
  SELECT v.day, c.cluster_id, 1e0 * SUM(v.cpus * v.seconds) / SUM(v.seconds) AS cores,
    1e0 * SUM(v.gpus * v.seconds) / SUM(v.seconds) AS gpus
  FROM site_event_day v JOIN cluster c ON c.cluster = v.cluster
  WHERE v.cpus > 0 AND v.seconds > 0
  GROUP BY v.day, c.cluster_id) e ON e.day = d.day AND e.cluster_id + 0 = s.cluster_id
LEFT JOIN site_capacity own ON own.cluster = s.cluster AND d.day BETWEEN own.first_day AND own.last_day
LEFT JOIN site_capacity other
  ON other.cluster = '' AND own.entry_no IS NULL AND d.day BETWEEN other.first_day AND other.last_day;

-- One row for each cluster and day, on the spread basis. The rated_ columns count only days of known capacity.
--   SELECT day, SUM(busy_cores), SUM(capacity_cores) FROM public_load WHERE day BETWEEN :from AND :to GROUP BY day
--   SELECT cluster, SUM(core_ms) / SUM(day_ms) AS busy_cores, SUM(capacity_core_ms) / SUM(rated_day_ms) AS capacity_cores,
--     SUM(rated_core_ms) / SUM(capacity_core_ms) AS utilisation, SUM(gpu_ms) / 3600e3 AS gpu_hours,
--     SUM(rated_gpu_ms) / SUM(capacity_gpu_ms) AS gpu_utilisation, SUM(energy_j) / 3600e3 AS energy_kwh
--   FROM public_load WHERE day BETWEEN :from AND :to GROUP BY cluster
CREATE OR REPLACE VIEW public_load AS
SELECT k.day, k.month_start, k.cluster, k.seconds * 1e3 AS day_ms,
  COALESCE(u.core_ms, 0) / (k.seconds * 1e3) AS busy_cores, k.cores AS capacity_cores,
  COALESCE(u.gpu_ms, 0) / (k.seconds * 1e3) AS busy_gpus, k.gpus AS capacity_gpus,
  COALESCE(u.core_ms, 0) AS core_ms, COALESCE(u.gpu_ms, 0) AS gpu_ms, NULLIF(u.energy_j, 0) AS energy_j,
  k.cores * k.seconds * 1e3 AS capacity_core_ms, NULLIF(k.gpus, 0) * k.seconds * 1e3 AS capacity_gpu_ms,
  IF(k.cores IS NULL, NULL, k.seconds * 1e3) AS rated_day_ms,
  IF(k.cores IS NULL, NULL, COALESCE(u.core_ms, 0)) AS rated_core_ms,
  IF(k.gpus > 0, COALESCE(u.gpu_ms, 0), NULL) AS rated_gpu_ms
FROM site_capacity_day k
LEFT JOIN (
  SELECT period_start, cluster_id, SUM(spread_core_ms) AS core_ms, SUM(spread_gpu_ms) AS gpu_ms,
    SUM(spread_energy_j) AS energy_j
  FROM rollup_vo WHERE period_kind = 'day'
  GROUP BY period_start, cluster_id) u ON u.period_start = k.day AND u.cluster_id + 0 = k.cluster_id;

-- ---- Pledges

-- The power pledged on each day. An empty cluster is a pledge of the whole site.
--   SELECT day, vo, SUM(pledge_hs06) FROM public_pledge_day WHERE day BETWEEN :from AND :to GROUP BY day, vo
CREATE OR REPLACE VIEW public_pledge_day AS
SELECT d.day, d.month_start, d.pledge_year, d.seconds, p.entry_no, p.vo, p.cluster, p.hs06 AS pledge_hs06
FROM site_pledge p
JOIN public_day d ON d.day BETWEEN p.first_day AND p.last_day;

-- The days of each month that each entry covers.
CREATE OR REPLACE VIEW site_pledge_piece AS
SELECT entry_no, month_start, MIN(pledge_year) AS pledge_year, MIN(day) AS first_day, MAX(day) AS last_day,
  SUM(seconds) / 3600e0 AS hours, COUNT(*) = DAYOFMONTH(LAST_DAY(month_start)) AS whole
FROM public_pledge_day
GROUP BY entry_no, month_start;

-- What was delivered on those days, as EGI counts it: on the ended basis, and without local work. A whole month is
-- one row of the rollups, and takes in the legacy reports that lie within it.
CREATE OR REPLACE VIEW site_pledge_delivery AS
SELECT k.entry_no, k.month_start, r.core_hs06_ms, r.core_ms, r.scored_core_ms, r.cluster_id, r.vo_kind
FROM site_pledge_piece k
STRAIGHT_JOIN site_pledge p ON p.entry_no = k.entry_no
STRAIGHT_JOIN rollup_vo r ON r.period_kind = 'month' AND r.period_start = k.month_start AND r.vo = p.vo
WHERE k.whole
UNION ALL
SELECT k.entry_no, k.month_start, r.core_hs06_ms, r.core_ms, r.scored_core_ms, r.cluster_id, r.vo_kind
FROM site_pledge_piece k
STRAIGHT_JOIN site_pledge p ON p.entry_no = k.entry_no
STRAIGHT_JOIN calendar_day d ON d.day BETWEEN k.first_day AND k.last_day
STRAIGHT_JOIN rollup_vo r ON r.period_kind = 'day' AND r.period_start = d.day AND r.vo = p.vo
WHERE NOT k.whole
UNION ALL
SELECT p.entry_no, r.first_day - INTERVAL DAYOFMONTH(r.first_day) - 1 DAY, r.core_hs06_ms, r.core_ms, r.scored_core_ms,
  r.cluster_id, r.vo_kind
FROM rollup_legacy r
JOIN site_pledge p ON p.vo = r.vo AND r.first_day >= p.first_day AND r.last_day <= p.last_day
WHERE r.last_day <= LAST_DAY(r.first_day);

CREATE OR REPLACE VIEW site_pledge_month AS
SELECT k.month_start, k.pledge_year, p.vo, p.cluster, SUM(k.hours) AS hours, SUM(k.hours * p.hs06) AS pledged_hs06_hours,
  COALESCE(SUM(u.core_hs06_ms), 0) / 3600e3 AS delivered_hs06_hours, COALESCE(SUM(u.core_ms), 0) AS core_ms,
  COALESCE(SUM(u.scored_core_ms), 0) AS scored_core_ms
FROM site_pledge_piece k
JOIN site_pledge p ON p.entry_no = k.entry_no
LEFT JOIN (
  SELECT v.entry_no, v.month_start, SUM(v.core_hs06_ms) AS core_hs06_ms, SUM(v.core_ms) AS core_ms,
    SUM(v.scored_core_ms) AS scored_core_ms
  FROM site_pledge_delivery v
  JOIN site_pledge q ON q.entry_no = v.entry_no
  JOIN cluster c ON c.cluster_id = v.cluster_id
  WHERE v.vo_kind <> 'local' AND q.cluster IN ('', c.cluster)
  GROUP BY v.entry_no, v.month_start) u ON u.entry_no = k.entry_no AND u.month_start = k.month_start
GROUP BY k.month_start, k.pledge_year, p.vo, p.cluster;

-- One row for each month, VO and pledge (cluster is empty for one of the whole site). The year_ columns run from 1 April
-- to the end of that month, whatever the filter. Delivery is NULL where work was done and none of it has a score.
--   SELECT month_start, vo, SUM(delivered_hs06_hours) / SUM(pledged_hs06_hours) AS fulfilment,
--     SUM(year_delivered_hs06_hours) / SUM(year_pledged_hs06_hours) AS year_fulfilment,
--     SUM(delivered_hs06_hours / hours) AS delivered_hs06, SUM(pledged_hs06_hours / hours) AS pledge_hs06,
--     1e0 * SUM(scored_core_ms) / SUM(core_ms) AS hs06_coverage
--   FROM public_pledge WHERE month_start BETWEEN :from_month AND :to GROUP BY month_start, vo
-- For an alert, the pledge year so far:
--   SELECT vo, SUM(year_delivered_hs06_hours) / SUM(year_pledged_hs06_hours) FROM public_pledge WHERE latest GROUP BY vo
CREATE OR REPLACE VIEW public_pledge AS
SELECT month_start, pledge_year, vo, cluster, hours, pledged_hs06_hours,
  IF(core_ms > 0 AND scored_core_ms = 0, NULL, delivered_hs06_hours) AS delivered_hs06_hours, core_ms, scored_core_ms,
  SUM(pledged_hs06_hours) OVER so_far AS year_pledged_hs06_hours,
  IF(SUM(core_ms) OVER so_far > 0 AND SUM(scored_core_ms) OVER so_far = 0, NULL, SUM(delivered_hs06_hours) OVER so_far)
    AS year_delivered_hs06_hours,
  LAST_DAY(month_start) >= (SELECT MAX(day) FROM public_day) AS latest
FROM site_pledge_month
WINDOW so_far AS (PARTITION BY vo, cluster, pledge_year ORDER BY month_start);

-- ---- Fair share

CREATE OR REPLACE VIEW staff_share_target AS
SELECT d.day, d.month_start, t.vo, t.percent / 100 AS target
FROM site_share t
JOIN public_day d ON d.day BETWEEN t.first_day AND t.last_day;

-- A VO's target over a range is its mean over the days on which it has one:
--   SELECT vo, SUM(target) / COUNT(DISTINCT day) FROM public_share_target WHERE day BETWEEN :from AND :to GROUP BY vo
-- Its shares are of what all VOs were allocated, on the ended basis. Filter on vo outside this query:
--   SELECT vo, cores, memory, gpus, GREATEST(COALESCE(cores, 0), COALESCE(memory, 0), COALESCE(gpus, 0)) AS dominant
--   FROM (SELECT vo, 1e0 * SUM(core_ms) / SUM(SUM(core_ms)) OVER () AS cores,
--       1e0 * SUM(memory_mib_s) / SUM(SUM(memory_mib_s)) OVER () AS memory, 1e0 * SUM(gpu_ms) / SUM(SUM(gpu_ms)) OVER () AS gpus
--     FROM public_usage WHERE basis = 'ended' AND period_kind = 'day' AND period_start BETWEEN :from AND :to GROUP BY vo) shares
CREATE OR REPLACE VIEW public_share_target AS
SELECT day, month_start,
  IF(LOWER(vo) IN (SELECT name FROM private_name), _utf8mb4'personal' COLLATE utf8mb4_nopad_bin, vo) AS vo, target
FROM staff_share_target;

-- ---- Cost

-- A month's price of a core hour. A cluster's own entries win over those that name none. Purchases that hold in the same
-- month are pooled: their cost for a year, over the core hours that they deliver in one. A purchase with a date is
-- written off in the years after it.
CREATE OR REPLACE VIEW site_price_month AS
SELECT d.month_start, c.cluster_id,
  COALESCE(MAX(p.per_core_hour),
    SUM(p.running_per_year + IF(p.first_day < DATE '1970-01-01'
        OR TIMESTAMPDIFF(MONTH, p.first_day, d.month_start) < 12 * p.write_off_years, p.purchase / p.write_off_years, 0))
      / SUM(p.cores * 8760e0 * p.busy_percent / 100)) AS per_core_hour
FROM public_day d
JOIN site_price p ON d.day BETWEEN p.first_day AND p.last_day
JOIN cluster c ON c.cluster = p.cluster OR p.cluster = '' AND NOT EXISTS
  (SELECT 1 FROM site_price own WHERE own.cluster = c.cluster AND d.day BETWEEN own.first_day AND own.last_day)
WHERE d.day = d.month_start
GROUP BY d.month_start, c.cluster_id;

--   SELECT month_start, cluster, per_core_hour FROM public_price WHERE month_start BETWEEN :from_month AND :to
CREATE OR REPLACE VIEW public_price AS
SELECT p.month_start, c.cluster, p.per_core_hour
FROM site_price_month p
JOIN cluster c ON c.cluster_id = p.cluster_id;

CREATE OR REPLACE VIEW staff_vo_cost AS
SELECT r.period_kind, r.period_start, c.cluster, r.vo, r.vo_kind,
  r.core_ms, r.idle_core_ms, r.measured_core_ms, IF(p.per_core_hour IS NULL, 0, r.core_ms) AS priced_core_ms,
  r.core_ms * p.per_core_hour / 3600e3 AS cost,
  IF(r.measured_jobs > 0, r.idle_core_ms * p.per_core_hour / 3600e3, NULL) AS wasted_cost
FROM rollup_vo r
LEFT JOIN cluster c ON c.cluster_id = r.cluster_id
LEFT JOIN site_price_month p
  ON p.month_start = r.period_start - INTERVAL DAYOFMONTH(r.period_start) - 1 DAY AND p.cluster_id = r.cluster_id
WHERE r.period_kind IN ('day', 'month');

-- On the ended basis, for days and for months: filter on period_kind. Cost is NULL where no price holds.
--   SELECT vo, SUM(cost), SUM(wasted_cost), 1e0 * SUM(priced_core_ms) / SUM(core_ms) AS price_coverage
--   FROM public_cost WHERE period_kind = 'day' AND period_start BETWEEN :from AND :to GROUP BY vo
CREATE OR REPLACE VIEW public_cost AS
SELECT period_kind, period_start, cluster,
  IF(vo_kind = 'fallback' AND LOWER(vo) IN (SELECT name FROM private_name), _utf8mb4'personal' COLLATE utf8mb4_nopad_bin, vo)
    AS vo,
  core_ms, idle_core_ms, measured_core_ms, priced_core_ms, cost, wasted_cost
FROM staff_vo_cost;

-- The same by owner. Over a long range read whole months, and days only at its edges.
--   SELECT user_name, SUM(cost), SUM(wasted_cost) FROM staff_cost
--   WHERE period_kind = 'month' AND period_start BETWEEN :from_month AND :to GROUP BY user_name
CREATE OR REPLACE VIEW staff_cost AS
SELECT r.period_kind, r.period_start, c.cluster, r.vo, o.account, o.user_name, o.partition_name,
  r.core_ms, r.idle_core_ms, r.measured_core_ms, IF(p.per_core_hour IS NULL, 0, r.core_ms) AS priced_core_ms,
  r.core_ms * p.per_core_hour / 3600e3 AS cost,
  IF(r.measured_jobs > 0, r.idle_core_ms * p.per_core_hour / 3600e3, NULL) AS wasted_cost
FROM rollup_owner r
STRAIGHT_JOIN owner o ON o.owner_id = r.owner_id
LEFT JOIN cluster c ON c.cluster_id = o.cluster_id
LEFT JOIN site_price_month p
  ON p.month_start = r.period_start - INTERVAL DAYOFMONTH(r.period_start) - 1 DAY AND p.cluster_id = o.cluster_id;

-- ---- Nodes

-- The time for which a node, and all nodes together, could have been in service. A day can have several rows.
CREATE OR REPLACE VIEW public_node_time AS
SELECT day, month_start, cluster, watched_s, nodes * watched_s AS node_s
FROM site_event_day;

-- Events in which a node was down or drained, not merely powered off. One that goes on from another is the same outage.
--   SELECT cluster, node, started, down_s, state, reason FROM staff_outage
--   WHERE end_s >= :from_s AND start_s <= :to_s ORDER BY start_s DESC LIMIT 100
CREATE OR REPLACE VIEW staff_outage AS
SELECT e.cluster, e.node, e.start_s, COALESCE(e.end_s, s.events_cursor_s, UNIX_TIMESTAMP()) AS end_s,
  TIMESTAMP '1970-01-01 00:00:00' + INTERVAL e.start_s SECOND AS started,
  COALESCE(e.end_s, s.events_cursor_s, UNIX_TIMESTAMP()) - e.start_s AS down_s, e.end_s IS NULL AS ongoing,
  NOT EXISTS (SELECT 1 FROM node_event earlier FORCE INDEX (node_event_by_end)
    WHERE earlier.end_s = e.start_s AND earlier.cluster = e.cluster AND earlier.node = e.node
      AND earlier.start_s < e.start_s AND earlier.kind <> 'off') AS begins_outage,
  e.kind, e.state, e.cpus, e.reason
FROM node_event e
LEFT JOIN collector_state s ON s.cluster = e.cluster
WHERE e.kind <> 'off';

-- The same, cut into days. An outage counts on its first day. With D = SUM(down_s) and N = SUM(outages) from here, and
-- T = SUM(node_s) from public_node_time (for one node, SUM(watched_s) of its cluster), all over the same days:
-- availability = 1 - D / T, MTBF = (T - D) / N, MTTR = D / N.
--   SELECT 1 - down_s / node_s AS availability, (node_s - down_s) / outages / 3600e0 AS mtbf_hours,
--     down_s / outages / 3600e0 AS mttr_hours
--   FROM (SELECT 1e0 * COALESCE(SUM(down_s), 0) AS down_s, SUM(outages) AS outages FROM public_node_down
--       WHERE day BETWEEN :from AND :to) down,
--     (SELECT SUM(node_s) AS node_s FROM public_node_time WHERE day BETWEEN :from AND :to) up
CREATE OR REPLACE VIEW public_node_down AS
SELECT d.day, e.cluster, e.node, e.kind,
  GREATEST(0, LEAST(e.end_s, d.start_s + 86400) - GREATEST(e.start_s, d.start_s)) AS down_s,
  e.start_s >= d.start_s AND e.begins_outage AS outages
FROM staff_outage e
STRAIGHT_JOIN calendar_day d ON d.day BETWEEN DATE '1970-01-01' + INTERVAL e.start_s DIV 86400 DAY
  AND DATE '1970-01-01' + INTERVAL GREATEST(e.start_s, e.end_s - 1) DIV 86400 DAY
LIMIT 9223372036854775807;

-- expected_failed_jobs is what the node would have had at the rate of its cluster's other nodes in that month.
CREATE OR REPLACE VIEW site_node_month AS
SELECT n.period_start AS month_start, n.cluster_id, n.node, n.jobs, n.failed_jobs, n.unscored_jobs,
  1e0 * n.jobs * (t.failed_jobs - n.failed_jobs) / NULLIF(t.jobs - n.jobs, 0) AS expected_failed_jobs
FROM rollup_node n
LEFT JOIN (
  SELECT period_start, cluster_id, CAST(SUM(jobs) AS SIGNED) AS jobs, CAST(SUM(failed_jobs) AS SIGNED) AS failed_jobs
  FROM rollup_node GROUP BY period_start, cluster_id) t ON t.period_start = n.period_start AND t.cluster_id = n.cluster_id;

-- A node is suspect in a month in which at least five runs failed on it, three times as many as expected, and four
-- standard deviations more, which chance does not explain.
--   SELECT cluster, node, SUM(jobs), SUM(failed_jobs), SUM(expected_failed_jobs), MAX(month_start) AS last_month
--   FROM public_node WHERE suspect AND month_start BETWEEN :from_month AND :to GROUP BY cluster, node
CREATE OR REPLACE VIEW public_node AS
SELECT n.month_start, c.cluster, n.node, n.jobs, n.failed_jobs, n.expected_failed_jobs, n.unscored_jobs,
  (n.failed_jobs >= 5 AND n.failed_jobs >= 3 * n.expected_failed_jobs
    AND n.failed_jobs >= n.expected_failed_jobs + 4 * SQRT(n.expected_failed_jobs)) IS TRUE AS suspect
FROM site_node_month n
LEFT JOIN cluster c ON c.cluster_id = n.cluster_id;

-- ---- Single runs, arrays and campaigns

-- One job:
--   SELECT * FROM staff_run WHERE job_block = :job DIV 1024 AND job = :job ORDER BY cluster, task, start_s
-- idle_core_ms and peak_memory_mib are Run.idleCoreMs and Histogram.peakMib, and a test holds them together. The VO is
-- the one under which the owner's runs of that day were counted. advice names the first thing to change; it is empty if
-- there is none. A task goes on if a later run of its id starts within 30 days, unless it completed.
CREATE OR REPLACE VIEW site_run AS
SELECT r.job_block, r.cluster_id, r.job, r.task, r.start_s, r.end_s, r.owner_id, r.state AS state_code, r.job_name, r.nodes,
  CONVERT(CASE WHEN r.task = -1 THEN r.job WHEN r.task >= 0 THEN CONCAT(r.job, '_', r.task)
    ELSE CONCAT(r.job, '+', -2 - r.task) END USING utf8mb4) COLLATE utf8mb4_nopad_bin AS job_id,
  CAST(r.start_s AS SIGNED) - CAST(r.submit_s AS SIGNED) AS wait_s, r.wall_s, r.time_limit_s, r.cores, r.gpus, r.cpu_ms,
  IF(r.requested_cores > 0, LEAST(r.requested_cores, r.cores), r.cores) AS asked_cores,
  r.wall_s * 1000 * r.cores AS core_ms, IF(r.cpu_ms IS NULL, 0, r.wall_s * 1000 * r.cores) AS measured_core_ms,
  r.wall_s >= 10 AS judged,
  GREATEST(0, r.wall_s * 1000 * IF(r.requested_cores > 0, LEAST(r.requested_cores, r.cores), r.cores) - r.cpu_ms)
    AS idle_core_ms,
  r.cpu_ms / NULLIF(r.wall_s * 1e3 * r.cores, 0) AS efficiency, r.cpu_ms / NULLIF(r.wall_s * 1e3, 0) AS busy_cores,
  NULLIF(r.memory_mib, 0) AS memory_mib,
  NULLIF(r.peak_memory_kib, 0) * IF(o.batch_system = 'slurm', GREATEST(1, COALESCE(r.node_count, 1)), 1) DIV 1024
    AS peak_memory_mib,
  r.energy_j, r.exit_code, r.exit_signal, c.cluster, o.account, o.user_name, o.partition_name, o.qos,
  l.label AS state, l.category AS outcome,
  (SELECT MAX(v.vo) FROM rollup_owner v WHERE v.period_kind = 'day' AND v.owner_id = r.owner_id AND v.jobs > 0
    AND v.period_start = DATE '1970-01-01' + INTERVAL r.end_s DIV 86400 DAY) AS vo,
  r.state <> 1 AND EXISTS (SELECT 1 FROM run later WHERE later.job_block = r.job_block AND later.cluster_id = r.cluster_id
    AND later.job = r.job AND later.task = r.task AND later.start_s > r.start_s AND later.start_s < r.end_s + 2592000)
    AS goes_on,
  EXISTS (SELECT 1 FROM run earlier WHERE earlier.job_block = r.job_block AND earlier.cluster_id = r.cluster_id
    AND earlier.job = r.job AND earlier.task = r.task AND earlier.start_s < r.start_s AND r.start_s < earlier.end_s + 2592000
    AND earlier.state NOT IN (1, 11)) AS ran_before
FROM run r
LEFT JOIN owner o ON o.owner_id = r.owner_id
LEFT JOIN cluster c ON c.cluster_id = r.cluster_id
LEFT JOIN bin_label l ON l.histogram = 'outcome' AND l.bin = r.state;

-- Runs of the same fate agree in the six counts from done to tasks, so a sum over many needs them once for each fate.
CREATE OR REPLACE VIEW staff_run AS
SELECT r.*, TIMESTAMP '1970-01-01 00:00:00' + INTERVAL start_s SECOND AS started,
  TIMESTAMP '1970-01-01 00:00:00' + INTERVAL end_s SECOND AS ended,
  state_code = 1 AS done, state_code IN (2, 3, 5, 6, 7, 8, 9) AND NOT goes_on AS failed,
  state_code = 4 AND NOT goes_on AS cancelled, state_code = 10 OR state_code <> 11 AND goes_on AS requeues,
  (state_code = 10 OR state_code <> 11 AND goes_on) AND NOT ran_before AS requeued_tasks, NOT goes_on AS tasks,
  4 * state_code + IF(goes_on, 2 + ran_before, state_code = 10 AND ran_before) AS fate,
  (memory_mib - peak_memory_mib) * wall_s AS unused_memory_mib_s,
  CONVERT(CASE
    WHEN state = 'OUT_OF_MEMORY' THEN CONCAT('Ask for more memory: it ran out', COALESCE(CONCAT(' of its ', memory_mib, ' MiB'), ''), '.')
    WHEN state IN ('NODE_FAIL', 'BOOT_FAIL') THEN 'Change nothing in the job: its node failed.'
    WHEN state = 'FAILED' THEN CONCAT('Look in its output for why it failed',
      CASE WHEN exit_signal > 0 THEN CONCAT(' on signal ', exit_signal)
        WHEN exit_code <> 0 THEN CONCAT(' with exit code ', exit_code) ELSE '' END, '.')
    WHEN judged AND busy_cores < 0.1 AND NOT gpus > 0 IS TRUE THEN CONCAT(
      'Find what it waits for, such as input, the network or a lock: it kept ', FORMAT(busy_cores, 2), ' of ', asked_cores,
      IF(asked_cores = 1, ' core', ' cores'), ' busy', IF(state = 'TIMEOUT', ' until its time ran out.', '.'))
    WHEN judged AND busy_cores < 0.7 * asked_cores AND GREATEST(1, CEIL(busy_cores - 0.05)) < asked_cores THEN CONCAT(
      'Ask for ', FORMAT(GREATEST(1, CEIL(busy_cores - 0.05)), 0), IF(busy_cores > 1.05, ' cores', ' core'), ', not ', asked_cores,
      IF(state = 'TIMEOUT', ', and for more time', ''), ': it kept ', FORMAT(busy_cores, 1), ' busy on average',
      IF(state = 'TIMEOUT', ' until its time ran out.', '.'))
    WHEN state = 'TIMEOUT' THEN CONCAT('Ask for more time, or save checkpoints: it reached its limit',
      COALESCE(CONCAT(' of ', FORMAT(time_limit_s / 60, 0), ' min'), ''), '.')
    WHEN judged AND busy_cores < 0.5 AND NOT gpus > 0 IS TRUE THEN CONCAT(
      'Find what it waits for, such as input, the network or a lock: its core was busy ', FORMAT(100 * busy_cores, 0), '% of the time.')
    WHEN judged AND busy_cores > 1.2 * cores THEN CONCAT('Ask for ', FORMAT(CEIL(busy_cores - 0.05), 0),
      ' cores, or run fewer threads: it kept ', FORMAT(busy_cores, 1), ' busy and had ', cores, '.')
    WHEN outcome IN ('preempted', 'requeued') THEN 'Save checkpoints, so that a run that is stopped does not lose its work.'
    WHEN judged AND peak_memory_mib < memory_mib / 2 AND memory_mib - peak_memory_mib > 2048 THEN CONCAT(
      'Ask for about ', FORMAT(CEIL(GREATEST(1, peak_memory_mib) * 1.25 / 1024), 0), ' GiB of memory, not ', FORMAT(memory_mib / 1024, 1),
      ': its peak was ', FORMAT(peak_memory_mib / 1024, 1), '.')
    WHEN state = 'COMPLETED' AND judged AND time_limit_s > 14400 AND wall_s < time_limit_s / 10 THEN CONCAT(
      'Ask for less time, so that it starts sooner: it ran ', FORMAT(CEIL(wall_s / 60), 0), ' of ', FORMAT(time_limit_s / 60, 0), ' min.')
    ELSE '' END USING utf8mb4) COLLATE utf8mb4_nopad_bin AS advice
FROM site_run r;

-- The same runs, reached by the time of their end. Always bound all three times, to 30 days or so. Sort the keys first,
-- and only then fetch the rest; to filter on an owner's names, add owner_id IN (SELECT owner_id FROM staff_owner ...).
--   SELECT r.job_id, r.user_name, r.vo, r.state, r.idle_core_ms / 3600e3, r.efficiency, r.advice
--   FROM (SELECT job_block, cluster_id, job, task, start_s FROM staff_run_by_time
--     WHERE last_end_s >= :from_s AND first_end_s <= :to_s AND end_s BETWEEN :from_s AND :to_s
--     ORDER BY idle_core_ms DESC LIMIT 100) worst
--   JOIN staff_run r USING (job_block, cluster_id, job, task, start_s) ORDER BY r.idle_core_ms DESC
-- Arrays; for campaigns, group by job_name and leave out the test of task. Each task counts once, by its last run:
--   SELECT cluster_id, job, SUM(tasks), SUM(done), SUM(failed), SUM(cancelled), SUM(requeued_tasks), SUM(core_ms) / 3600e3
--   FROM staff_run_by_time WHERE last_end_s >= :from_s AND first_end_s <= :to_s AND end_s BETWEEN :from_s AND :to_s
--     AND task >= 0 GROUP BY cluster_id, job
CREATE OR REPLACE VIEW staff_run_by_time AS
SELECT b.first_end_s, b.last_end_s, r.*
FROM run_block b
STRAIGHT_JOIN staff_run r
  ON r.job_block = b.job_block AND r.cluster_id = b.cluster_id AND r.end_s BETWEEN b.first_end_s AND b.last_end_s;

-- Who had runs that ended on a day, or in a month, and under which VO. It is far cheaper to filter runs through this:
--   SELECT owner_id FROM staff_owner WHERE period_kind = 'month' AND period_start BETWEEN :from_month AND :to AND vo = 'atlas'
CREATE OR REPLACE VIEW staff_owner AS
SELECT r.period_kind, r.period_start, r.owner_id, c.cluster, r.vo, r.vo_kind, o.account, o.user_name, o.group_name,
  o.partition_name, r.jobs, r.core_ms
FROM rollup_owner r
STRAIGHT_JOIN owner o ON o.owner_id = r.owner_id
STRAIGHT_JOIN cluster c ON c.cluster_id = o.cluster_id
WHERE r.jobs > 0;

-- ---- Trust. Unmeasured CPU is 1 - measured_core_ms / core_ms in public_usage; unscored nodes are in public_node.

-- One row for each cluster that has runs or was ever collected. as_of is how far its data reaches. Only a cluster with a
-- collector can be stale. missing_jobs are known to the collector and not counted, since their records cannot be used.
--   SELECT cluster, as_of, age_s, collected, stale, failing, missing_jobs FROM public_freshness
CREATE OR REPLACE VIEW public_freshness AS
SELECT n.cluster, TIMESTAMP '1970-01-01 00:00:00' + INTERVAL COALESCE(s.cursor_s, b.last_end_s) SECOND AS as_of,
  UNIX_TIMESTAMP() - COALESCE(s.cursor_s, b.last_end_s) AS age_s,
  TIMESTAMP '1970-01-01 00:00:00' + INTERVAL b.last_end_s SECOND AS last_run_ended,
  s.cluster IS NOT NULL AS collected, (UNIX_TIMESTAMP() > s.stale_at_s) IS TRUE AS stale,
  s.failing_since_s IS NOT NULL AS failing,
  (SELECT COUNT(*) FROM collector_retry t WHERE t.cluster = n.cluster AND t.rejected) AS missing_jobs
FROM (SELECT cluster FROM site_span UNION SELECT cluster FROM collector_state) n
LEFT JOIN collector_state s ON s.cluster = n.cluster
LEFT JOIN cluster c ON c.cluster = n.cluster
LEFT JOIN (SELECT cluster_id, MAX(last_end_s) AS last_end_s FROM run_block GROUP BY cluster_id) b
  ON b.cluster_id = c.cluster_id;

-- Days between a cluster's first and last on which nothing ran, and for which no collector or legacy report vouches.
--   SELECT cluster, COUNT(*), MIN(day), MAX(day) FROM public_gap WHERE day BETWEEN :from AND :to GROUP BY cluster
CREATE OR REPLACE VIEW public_gap AS
SELECT d.day, c.cluster
FROM (SELECT cluster_id, MIN(period_start) AS first_day, MAX(period_start) AS last_day FROM rollup_vo
  WHERE period_kind = 'day' GROUP BY cluster_id) span
STRAIGHT_JOIN cluster c ON c.cluster_id = span.cluster_id
LEFT JOIN collector_state s ON s.cluster = c.cluster
STRAIGHT_JOIN calendar_day d
WHERE d.day BETWEEN span.first_day AND span.last_day
  AND (d.start_s >= s.gap_free_from_s AND d.start_s + 86400 <= s.cursor_s) IS NOT TRUE
  AND (SELECT 1 FROM rollup_vo r WHERE r.period_kind = 'day' AND r.period_start = d.day AND r.cluster_id = c.cluster_id
    AND (r.jobs > 0 OR r.spread_wall_ms > 0) LIMIT 1) IS NULL
  AND NOT EXISTS (SELECT 1 FROM legacy_report l WHERE l.cluster_id = c.cluster_id AND d.day BETWEEN l.first_day AND l.last_day);

-- Imports that still count, by the day on which they ran. A line that two imports reject counts twice.
--   SELECT COALESCE(SUM(rejected), 0), COALESCE(SUM(unfinished), 0) FROM public_import
CREATE OR REPLACE VIEW public_import AS
SELECT import_id, DATE '1970-01-01' + INTERVAL started_s DIV 86400 DAY AS day, new_runs, corrected, rejected,
  finished_s IS NULL AS unfinished
FROM import_log
WHERE removed_s IS NULL;

-- Accounts, or else groups, that no [[vo]] rule matches.
CREATE OR REPLACE VIEW staff_unmatched AS
SELECT r.period_kind, r.period_start, c.cluster, r.vo AS account, r.jobs, r.core_ms
FROM rollup_vo r
LEFT JOIN cluster c ON c.cluster_id = r.cluster_id
WHERE r.vo_kind = 'fallback' AND r.jobs > 0;

--   SELECT account, SUM(jobs), SUM(core_ms) / 3600e3 FROM public_unmatched
--   WHERE period_kind = 'day' AND period_start BETWEEN :from AND :to GROUP BY account
CREATE OR REPLACE VIEW public_unmatched AS
SELECT period_kind, period_start, cluster,
  IF(LOWER(account) IN (SELECT name FROM private_name), _utf8mb4'personal' COLLATE utf8mb4_nopad_bin, account) AS account,
  jobs, core_ms
FROM staff_unmatched;
