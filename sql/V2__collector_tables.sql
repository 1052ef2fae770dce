-- What the collector has read from Slurm, how each attempt went, and the events of nodes and clusters.
-- A name ending in _s holds seconds since 1970. Clusters go by name, since one can fail before it has any run.

-- One row for each cluster that was ever tried. It holds no free text.
CREATE TABLE IF NOT EXISTS collector_state (
  cluster          VARCHAR(255) NOT NULL PRIMARY KEY,
  -- Every run that ended from gap_free_from_s to cursor_s has been read, save those in collector_retry.
  -- Both are NULL until the first slice is stored, and they move in the transaction that stores it.
  gap_free_from_s  BIGINT,
  cursor_s         BIGINT,
  -- The cluster is stale from this moment on: UNIX_TIMESTAMP() > stale_at_s. It is cursor_s plus the allowance that
  -- the schedule or stale_minutes gives; while there is no cursor, it is the time of the first attempt.
  stale_at_s       BIGINT NOT NULL,
  last_attempt_s   BIGINT NOT NULL,
  last_success_s   BIGINT,
  -- When the present row of failures began; NULL if the last attempt succeeded. collector_run has the error.
  failing_since_s  BIGINT,
  -- When the last whole sweep of older days began.
  swept_s          BIGINT,
  -- node_event and cluster_capacity are up to date as of this moment; NULL if they were never read.
  events_cursor_s  BIGINT,
  -- Runs that ended earlier are left out. It is 0 unless the first collection was given --from.
  wanted_from_s    BIGINT NOT NULL DEFAULT 0
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- Every attempt. One that could not reach this database is entered once it can.
CREATE TABLE IF NOT EXISTS collector_run (
  attempt_id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  -- Empty for a spool file, and while the local cluster's name is not known.
  cluster    VARCHAR(255) NOT NULL,
  -- poll, sweep or backfill for jobs; spool; events, of which only failures are entered.
  kind       VARCHAR(8) NOT NULL,
  started_s  BIGINT NOT NULL,
  -- NULL while it runs, and for good if it was killed.
  finished_s BIGINT,
  -- The span of end times that it got through; NULL if none, and for events and spool.
  from_s     BIGINT,
  to_s       BIGINT,
  new_runs   BIGINT NOT NULL,
  corrected  BIGINT NOT NULL,
  unchanged  BIGINT NOT NULL,
  rejected   BIGINT NOT NULL,
  -- NULL on success. It can quote sacct, and so name users and hosts: keep it out of public views.
  error      TEXT
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

CREATE INDEX IF NOT EXISTS collector_run_by_cluster ON collector_run (cluster, started_s);

-- Jobs that the cursor has passed but that are not counted yet. Each poll asks for them again, and a row goes when
-- its job has been read. Public views may count these rows, but not show them.
CREATE TABLE IF NOT EXISTS collector_retry (
  cluster  VARCHAR(255) NOT NULL,
  -- JobIDRaw.
  job      BIGINT NOT NULL,
  since_s  BIGINT NOT NULL,
  -- True if its record cannot be used, which needs attention. False if it only lacks its End, which soon comes.
  rejected BOOLEAN NOT NULL,
  cause    TEXT NOT NULL,
  PRIMARY KEY (cluster, job)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- The files in a spool folder that have been read. One whose size or time has changed is read again.
CREATE TABLE IF NOT EXISTS spool_file (
  -- A digest of its whole path, which can be longer than a key.
  path_key    CHAR(36) NOT NULL PRIMARY KEY,
  folder      VARCHAR(255) NOT NULL,
  file_name   VARCHAR(255) NOT NULL,
  size_bytes  BIGINT NOT NULL,
  modified_ms BIGINT NOT NULL,
  -- NULL if all of it was imported. It can quote the file: keep it out of public views.
  problem     TEXT
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- What a cluster had registered with slurmdbd, nodes that were down included. One cluster's rows do not overlap.
CREATE TABLE IF NOT EXISTS cluster_capacity (
  cluster    VARCHAR(255) NOT NULL,
  start_s    BIGINT NOT NULL,
  -- NULL while it holds.
  end_s      BIGINT,
  -- Each is NULL if Slurm does not give it; gpus is, unless AccountingStorageTRES has gres/gpu.
  nodes      INT,
  cpus       INT,
  memory_mib BIGINT,
  gpus       INT,
  PRIMARY KEY (cluster, start_s)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- A span in which a node was out of service. One node's rows do not overlap, but Slurm starts a new one when the state
-- or the reason changes: rows that touch (end_s = the next start_s) are one outage.
CREATE TABLE IF NOT EXISTS node_event (
  cluster    VARCHAR(255) NOT NULL,
  node       VARCHAR(255) NOT NULL,
  start_s    BIGINT NOT NULL,
  -- NULL while it lasts.
  end_s      BIGINT,
  -- As sacctmgr prints it: DOWN, DOWN*, DRAIN, FAIL, MAINT, IDLE~ and so on.
  state      VARCHAR(64) NOT NULL,
  -- down (it failed, or was set down); drain (drained, in maintenance or rebooting); off (powered down to save
  -- energy, or not installed yet), which is no fault.
  kind       VARCHAR(8) NOT NULL,
  -- What the node has; NULL if Slurm does not give it.
  cpus       INT,
  memory_mib BIGINT,
  gpus       INT,
  -- Who set it is not stored. An administrator can write anything here, so keep it out of public views.
  reason     VARCHAR(255) NOT NULL,
  PRIMARY KEY (cluster, node, start_s)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

CREATE INDEX IF NOT EXISTS node_event_by_end ON node_event (end_s);
