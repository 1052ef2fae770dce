-- The site's pledges, prices, share targets and capacity, as copied from the configuration, and two fixed lists.
-- first_day and last_day are both included. An empty cluster means all of them. V7 holds the rules that read these.

CREATE TABLE IF NOT EXISTS site_pledge (
  entry_no  INT NOT NULL PRIMARY KEY,
  first_day DATE NOT NULL,
  last_day  DATE NOT NULL,
  cluster   VARCHAR(255) NOT NULL,
  vo        VARCHAR(255) NOT NULL,
  hs06      DOUBLE NOT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- The days are whole months. An entry has either per_core_hour or the five columns after it.
CREATE TABLE IF NOT EXISTS site_price (
  entry_no         INT NOT NULL PRIMARY KEY,
  first_day        DATE NOT NULL,
  last_day         DATE NOT NULL,
  cluster          VARCHAR(255) NOT NULL,
  currency         VARCHAR(16) NOT NULL,
  per_core_hour    DOUBLE,
  purchase         DOUBLE,
  write_off_years  DOUBLE,
  running_per_year DOUBLE,
  cores            INT,
  busy_percent     DOUBLE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

CREATE TABLE IF NOT EXISTS site_share (
  entry_no  INT NOT NULL PRIMARY KEY,
  first_day DATE NOT NULL,
  last_day  DATE NOT NULL,
  vo        VARCHAR(255) NOT NULL,
  percent   DOUBLE NOT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- Here an empty cluster stands for each one that has no entry of its own.
CREATE TABLE IF NOT EXISTS site_capacity (
  entry_no  INT NOT NULL PRIMARY KEY,
  first_day DATE NOT NULL,
  last_day  DATE NOT NULL,
  cluster   VARCHAR(255) NOT NULL,
  cores     INT NOT NULL,
  gpus      INT
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- Every UTC day from 2000 to 2054, so that a day with no usage still has its pledge and its capacity. V7 fills it.
CREATE TABLE IF NOT EXISTS calendar_day (
  day         DATE NOT NULL PRIMARY KEY,
  month_start DATE NOT NULL,
  start_s     BIGINT NOT NULL
) ENGINE=InnoDB;

-- The bins of rollup_bin. Those of the histogram 'outcome' are also the names of run.state. V7 fills it.
CREATE TABLE IF NOT EXISTS bin_label (
  histogram VARCHAR(10) NOT NULL,
  bin       INT NOT NULL,
  label     VARCHAR(16) NOT NULL,
  -- A coarser grouping of the bins.
  category  VARCHAR(16) NOT NULL,
  -- For waits, the largest value in the bin; NULL in the last.
  last_value_s INT,
  PRIMARY KEY (histogram, bin)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- [jooq ignore start]
-- What no public view may show: an account, and so a VO that no rule gave, or a partition can be called after a user.
-- Compare with LOWER(name), since Slurm folds the case of accounts. The name of a [[vo]] rule is public by choice.
CREATE OR REPLACE VIEW private_name AS
SELECT LOWER(u.user_name) AS name
FROM (SELECT user_name FROM owner UNION SELECT user_name FROM legacy_row) u
WHERE u.user_name <> '' AND LOWER(u.user_name) NOT IN
  (SELECT LOWER(LEFT(rule_value, 255)) FROM rule_setting WHERE section = 'vo' AND rule_key = 'name');
-- [jooq ignore stop]
