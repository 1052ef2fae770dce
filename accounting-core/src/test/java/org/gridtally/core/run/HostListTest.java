package org.gridtally.core.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.gridtally.core.BadValue;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostListTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "wn[001-003,010],gpu7|wn001 wn002 wn003 wn010 gpu7",
                "r[0-1]_b[9-10]|r0_b9 r0_b10 r1_b9 r1_b10",
                "n[08-10]-int|n08-int n09-int n10-int"
            })
    void expandsAsSlurmDoes(String list, String hosts) {
        assertThat(HostList.expand(list)).containsExactly(hosts.split(" "));
        assertThat(HostList.count(list)).isEqualTo(hosts.split(" ").length);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "wn[1-",
                "wn[3-1]",
                "wn[a]",
                "wn[]",
                "a,,b",
                "None assigned",
                "n[1-999999999999999999]",
                "a[1-999]b[1-999]c[1-999]"
            })
    void refusesWhatIsMalformedOrHuge(String list) {
        assertThatThrownBy(() -> HostList.expand(list))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining(list);
    }
}
