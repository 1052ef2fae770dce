package org.gridtally.cli.grafana;

import picocli.CommandLine.Command;

@Command(
        description = "Set up Grafana: its database accounts, and the dashboards.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {AccountsCommand.class, FilesCommand.class})
final class GrafanaCommand {}
