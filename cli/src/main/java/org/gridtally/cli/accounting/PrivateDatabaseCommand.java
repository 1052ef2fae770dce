package org.gridtally.cli.accounting;

import org.gridtally.cli.Action;
import org.gridtally.cli.Context;
import org.gridtally.cli.Exit;
import org.gridtally.store.server.PrivateServer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Start or stop the private database, or print its URL.")
final class PrivateDatabaseCommand extends Action {
    enum Order {
        START,
        STOP,
        URL
    }

    @Parameters(paramLabel = "start|stop|url", description = "start and url both start it if it is stopped.")
    private Order order = Order.URL;

    @Override
    protected int run(Context context) {
        PrivateServer server = context.privateServer();
        String subject = "The private database in " + context.home();
        switch (order) {
            case START -> context.terminal().say(subject + (server.start() ? " has started." : " is running."));
            case STOP -> context.terminal().say(subject + (server.stop() ? " has stopped." : " is not running."));
            case URL -> {
                server.start();
                context.terminal().out().println(server.address("gridtally").url());
            }
        }
        return Exit.DONE;
    }
}
