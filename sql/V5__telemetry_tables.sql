-- What node and payload measurements say about runs. The samples themselves are Parquet files.
-- There are no foreign keys, since runs get corrected and removed: a row counts only while its run exists.

-- One metric of one run: its summary, and its series thinned to at most 200 points.
CREATE TABLE IF NOT EXISTS telemetry_series (
  cluster_id     SMALLINT NOT NULL,
  job            BIGINT NOT NULL,
  task           INT NOT NULL,
  start_s        INT UNSIGNED NOT NULL,
  -- ldms, which measures whole nodes; prmon or perfmonmt, which measure the payload.
  kind           VARCHAR(10) NOT NULL,
  -- The LDMS sampler, or the attached file.
  source         VARCHAR(255) NOT NULL,
  metric         VARCHAR(64) NOT NULL,
  topic          VARCHAR(64) NOT NULL,
  unit           VARCHAR(64) NOT NULL,
  samples        BIGINT NOT NULL,
  -- Taken while another run was on the node.
  shared_samples BIGINT NOT NULL,
  nodes          INT NOT NULL,
  -- GPUs, interfaces or mounts, over all nodes; and those of them whose mean was below 0.05.
  devices        INT NOT NULL,
  idle_devices   INT NOT NULL,
  mean           DOUBLE,
  peak           DOUBLE,
  -- The points are JSON arrays of one length, because a row for each would be several times the size.
  point_count    SMALLINT NOT NULL,
  -- Seconds after start_s.
  point_offsets  TEXT NOT NULL,
  point_means    TEXT NOT NULL,
  point_peaks    TEXT NOT NULL,
  -- 1 or 0.
  point_shared   TEXT NOT NULL,
  PRIMARY KEY (cluster_id, job, task, start_s, kind, source, metric)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- PerfMonMT's account of each phase (where component is empty) and of each component within a phase.
CREATE TABLE IF NOT EXISTS telemetry_component (
  cluster_id   SMALLINT NOT NULL,
  job          BIGINT NOT NULL,
  task         INT NOT NULL,
  start_s      INT UNSIGNED NOT NULL,
  source       VARCHAR(255) NOT NULL,
  -- The order within the source: phases as they ran, then components by CPU time.
  row_no       INT NOT NULL,
  phase        VARCHAR(255) NOT NULL,
  component    VARCHAR(255) NOT NULL,
  calls        BIGINT,
  cpu_ms       BIGINT,
  wall_ms      BIGINT,
  -- Changes, so they can be negative.
  vmem_kib     BIGINT,
  rss_kib      BIGINT,
  pss_kib      BIGINT,
  swap_kib     BIGINT,
  malloc_kib   BIGINT,
  PRIMARY KEY (cluster_id, job, task, start_s, source, row_no)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- The files attached to a run. The fingerprint recognises one that comes again, renamed or grown.
CREATE TABLE IF NOT EXISTS telemetry_file (
  cluster_id  SMALLINT NOT NULL,
  job         BIGINT NOT NULL,
  task        INT NOT NULL,
  start_s     INT UNSIGNED NOT NULL,
  fingerprint VARCHAR(64) NOT NULL,
  source      VARCHAR(255) NOT NULL,
  PRIMARY KEY (cluster_id, job, task, start_s, fingerprint)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- The hours of node samples that are joined and summarised, with a checksum of the runs that they were joined to.
-- An hour whose row is missing, or whose runs have changed since, is joined again.
CREATE TABLE IF NOT EXISTS telemetry_hour (
  -- By name: samples can come before the cluster's first run.
  cluster       VARCHAR(255) NOT NULL,
  -- Hours since 1970.
  hour_no       INT NOT NULL,
  runs_checksum BIGINT NOT NULL,
  PRIMARY KEY (cluster, hour_no)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
