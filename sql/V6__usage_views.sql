-- What dashboards read of the usage. A view named public_* holds no user name, job name or job; one named staff_* may.
-- grants.sql goes by these prefixes. A column made of literals names its collation, or filters on it would fail.
-- An account that no rule matches can be called after a user, so public views show such a VO as 'personal'.

CREATE OR REPLACE VIEW usage_basis AS
SELECT _utf8mb4'ended' COLLATE utf8mb4_nopad_bin AS basis, FALSE AS spread
UNION ALL SELECT _utf8mb4'spread' COLLATE utf8mb4_nopad_bin, TRUE;

-- Sums by VO. Every run is here once for each basis and each period_kind (day, week, month, year): filter on both.
CREATE OR REPLACE VIEW public_usage AS
SELECT b.basis, r.period_kind, r.period_start, c.cluster, r.batch_system, r.vo_kind,
  IF(r.vo_kind = 'fallback' AND LOWER(r.vo) IN (SELECT name FROM private_name),
    _utf8mb4'personal' COLLATE utf8mb4_nopad_bin, r.vo) AS vo,
  r.jobs, r.cores, r.measured_jobs, r.scored_jobs,
  IF(b.spread, r.spread_cpu_ms, r.cpu_ms) AS cpu_ms,
  IF(b.spread, r.spread_wall_ms, r.wall_ms) AS wall_ms,
  IF(b.spread, r.spread_core_ms, r.core_ms) AS core_ms,
  IF(b.spread, r.spread_measured_core_ms, r.measured_core_ms) AS measured_core_ms,
  IF(b.spread, r.spread_idle_core_ms, r.idle_core_ms) AS idle_core_ms,
  IF(b.spread, r.spread_scored_core_ms, r.scored_core_ms) AS scored_core_ms,
  IF(b.spread, r.spread_gpu_ms, r.gpu_ms) AS gpu_ms,
  IF(b.spread, r.spread_memory_mib_s, r.memory_mib_s) AS memory_mib_s,
  IF(b.spread, r.spread_energy_j, r.energy_j) AS energy_j,
  IF(b.spread, r.spread_cpu_hs06_ms, r.cpu_hs06_ms) AS cpu_hs06_ms,
  IF(b.spread, r.spread_wall_hs06_ms, r.wall_hs06_ms) AS wall_hs06_ms,
  IF(b.spread, r.spread_core_hs06_ms, r.core_hs06_ms) AS core_hs06_ms
FROM rollup_vo r
JOIN cluster c ON c.cluster_id = r.cluster_id
JOIN usage_basis b;

-- Sums by owner on the ended basis, for days and months.
CREATE OR REPLACE VIEW staff_usage AS
SELECT r.period_kind, r.period_start, c.cluster, r.vo, o.account, o.user_name, o.partition_name,
  r.jobs, r.cores, r.measured_jobs, r.scored_jobs, r.cpu_ms, r.wall_ms, r.core_ms, r.measured_core_ms, r.idle_core_ms,
  r.scored_core_ms, r.gpu_ms, r.memory_mib_s, r.energy_j, r.cpu_hs06_ms, r.wall_hs06_ms, r.core_hs06_ms
FROM rollup_owner r
JOIN owner o ON o.owner_id = r.owner_id
JOIN cluster c ON c.cluster_id = o.cluster_id;

-- Totals from the reports of old accounting systems. V3 says how to add them to the usage.
CREATE OR REPLACE VIEW public_legacy AS
SELECT l.first_day, l.last_day, l.row_kind, c.cluster,
  IF(l.vo_kind = 'fallback' AND LOWER(l.vo) IN (SELECT name FROM private_name),
    _utf8mb4'personal' COLLATE utf8mb4_nopad_bin, l.vo) AS vo,
  l.jobs, l.cores, l.measured_jobs, l.scored_jobs, l.cpu_ms,
  l.wall_ms, l.core_ms, l.measured_core_ms, l.scored_core_ms, l.cpu_hs06_ms, l.wall_hs06_ms, l.core_hs06_ms,
  l.jobs_without_cores, l.jobs_without_wall, l.jobs_without_core_time, l.unrated_cpu_ms
FROM rollup_legacy l
JOIN cluster c ON c.cluster_id = l.cluster_id;

-- For listing the VOs and picking the largest. It is no source of totals.
CREATE OR REPLACE VIEW public_vo_size AS
SELECT period_start AS first_day, LAST_DAY(period_start) AS last_day, cluster, vo, core_ms AS size
FROM public_usage
WHERE period_kind = 'month' AND basis = 'spread'
UNION ALL
SELECT first_day, last_day, cluster, vo, GREATEST(core_ms, cpu_ms) FROM public_legacy WHERE row_kind = 'report';

-- A cluster whose collector has never succeeded has no run yet, and is the one to look at.
CREATE OR REPLACE VIEW public_cluster AS
SELECT cluster FROM cluster UNION SELECT cluster FROM collector_state;

-- staff_usage in two halves. Over years it is several times faster to add up by owner_id first and name the sums after.
CREATE OR REPLACE VIEW staff_usage_by_id AS
SELECT period_kind, period_start, owner_id, vo, jobs, measured_jobs, cpu_ms, core_ms, measured_core_ms, idle_core_ms
FROM rollup_owner;

CREATE OR REPLACE VIEW staff_owner_name AS
SELECT o.owner_id, c.cluster, o.user_name
FROM owner o
JOIN cluster c ON c.cluster_id = o.cluster_id;
