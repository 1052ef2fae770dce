package org.gridtally.bench.telemetry;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns of three samplers on a node of 20 cores. How large each is, and how far and how often it moves in a
 * second, is modelled on real {@code store_csv} output of a busy node.
 */
final class Columns {
    static final int CORES = 20;

    private static final Pattern SPEC = Pattern.compile("([^=]+)=(\\d+)(?:([+~mMui])(\\d+)@([\\d.]+))?");

    /**
     * @param motion + counts up, ~ wanders, m rises and M falls with the job's memory, u and i count a core's busy and
     *     idle ticks, and = stays
     * @param step the usual size of a move
     * @param chance that it moves in a second
     */
    record Spec(String name, long start, char motion, int step, double chance) {}

    private Columns() {}

    static List<Spec> meminfo() {
        return parse("""
                MemTotal=65682500 MemFree=55000000M1370@.18 MemAvailable=60700000M20@.39 Buffers=395000+8@.16
                Cached=5187000~4@.6 SwapCached=0 Active=4880000m160@.11 Inactive=4010000+12@.27 Active(anon)=3345000m160@.11
                Inactive(anon)=0 Active(file)=1535000+64@.002 Inactive(file)=4010000+12@.27 Unevictable=88 Mlocked=88
                SwapTotal=8388604 SwapFree=8388604 Zswap=0 Zswapped=0 Dirty=200~16@.66 Writeback=0 AnonPages=3309000m16@.12
                Mapped=494000~72@.02 Shmem=36928 KReclaimable=862000+4@.01 Slab=1264000~4@.02 SReclaimable=862000+4@.01
                SUnreclaim=401000~48@.01 KernelStack=15800~32@.05 PageTables=44000~112@.03 SecPageTables=0 NFS_Unstable=0
                Bounce=0 WritebackTmp=0 CommitLimit=41229852 Committed_AS=9626000m176@.07 VmallocTotal=34359738367
                VmallocUsed=77200~16@.05 VmallocChunk=0 Percpu=56400 HardwareCorrupted=0 AnonHugePages=0 ShmemHugePages=0
                ShmemPmdMapped=0 FileHugePages=0 FilePmdMapped=0 Unaccepted=0 HugePages_Total=0 HugePages_Free=0
                HugePages_Rsvd=0 HugePages_Surp=0 Hugepagesize=2048 Hugetlb=0 DirectMap4k=729872 DirectMap2M=23228416
                DirectMap1G=44040192""");
    }

    /** Most of its 181 columns stay at zero. */
    static List<Spec> vmstat() {
        return parse("""
                nr_free_pages=11900000~337@.18 nr_zone_active_anon=2650000~40@.11 nr_zone_inactive_file=1002000+3@.27
                nr_zone_active_file=383814 nr_zone_unevictable=22 nr_zone_write_pending=50~4@.66 nr_mlock=22
                numa_hit=973000000+16@1 numa_interleave=1958 numa_local=973000000+16@1 nr_active_anon=2650000~40@.11
                nr_inactive_file=1002000+3@.27 nr_active_file=383814 nr_unevictable=22 nr_slab_reclaimable=215000+1@.01
                nr_slab_unreclaimable=100000~12@.01 nr_anon_pages=2640000~4@.12 nr_mapped=123000~18@.02
                nr_file_pages=1395000~1@.53 nr_dirty=50~4@.66 nr_shmem=9232 nr_dirtied=3260000+2@.52 nr_written=3080000+7@.31
                nr_foll_pin_acquired=5266 nr_foll_pin_released=5266 nr_kernel_stack=15800~32@.05
                nr_page_table_pages=11000~28@.03 nr_dirty_threshold=2640000~11@.3 nr_dirty_background_threshold=1320000~15@.24
                nr_memmap_boot_pages=262144 """ + " " + numbered("nr_idle", "=0", 30) + """
                 pgpgin=3620000+64@.01 pgpgout=15270000+28@.37 pgalloc_dma=1026 pgalloc_dma32=1025 pgalloc_normal=979000000+16@1
                pgfree=991000000+15@1 pglazyfree=1016 pgfault=956000000+2@.13 pgmajfault=12526 pgreuse=10000000+2@.05
                pgrotated=12225 unevictable_pgs_culled=29899 unevictable_pgs_scanned=3750 unevictable_pgs_rescued=7952
                unevictable_pgs_mlocked=4224 unevictable_pgs_munlocked=4202 direct_map_level2_splits=345
                direct_map_level3_splits=19
                """ + numbered("pg_idle", "=0", 103));
    }

    static List<Spec> procstat() {
        return parse("""
                cores_up=20 cpu_enabled=1 user=214000000u2000@1 nice=4595 sys=726000+1@.28 idle=1213000000i2000@1
                iowait=6454+1@.002 irq=0 softirq=6348+1@.01 steal=0 guest=0 guest_nice=0 hwintr_count=2357000000+20000@1
                context_switches=433000000+650@1 processes=120000+3@.03 procs_running=21~1@.21 procs_blocked=0
                softirq_count=218000000+600@1
                """
                + Stream.of(
                                "cpu_enabled=1",
                                "user=10700000u100@1",
                                "nice=131+1@0",
                                "sys=29400+1@.01",
                                "idle=60600000i100@1",
                                "iowait=283+1@0",
                                "irq=0",
                                "softirqd=36+1@0",
                                "steal=0",
                                "guest=0",
                                "guest_nice=0")
                        .map(spec -> numbered(
                                "per_core_" + spec.substring(0, spec.indexOf('=')),
                                spec.substring(spec.indexOf('=')),
                                CORES))
                        .collect(Collectors.joining(" ")));
    }

    private static String numbered(String name, String spec, int count) {
        return IntStream.range(0, count).mapToObj(i -> name + i + spec).collect(Collectors.joining(" "));
    }

    private static List<Spec> parse(String specs) {
        return Stream.of(specs.strip().split("\\s+", -1))
                .map(text -> SPEC.matcher(text).results().findFirst().orElseThrow())
                .map(spec -> spec.group(3) == null
                        ? new Spec(spec.group(1), Long.parseLong(spec.group(2)), '=', 0, 0)
                        : new Spec(
                                spec.group(1),
                                Long.parseLong(spec.group(2)),
                                spec.group(3).charAt(0),
                                Integer.parseInt(spec.group(4)),
                                Double.parseDouble(spec.group(5))))
                .toList();
    }
}
