package cmdline

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// errClosedPipe is the cause of a context that ended because the reader of
// stdout or stderr has gone.
var errClosedPipe = errors.New("the output was closed")

// untilStopped returns a context that ends on Ctrl-C, SIGTERM, SIGHUP or a closed
// output, so that the command can clean up. A second Ctrl-C or SIGTERM ends the
// process at once.
func untilStopped() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	ctx, cancel := context.WithCancelCause(ctx)

	// A terminal that closes may send SIGHUP twice, so these stay caught.
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, syscall.SIGPIPE)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		for received := range signals {
			switch {
			case received == syscall.SIGHUP:
				cancel(nil)
			case outputIsClosed(): // A socket or a child's pipe raises SIGPIPE too.
				cancel(errClosedPipe)
			}
		}
	}()
	return ctx
}

// brokenPipe reports whether err came of a reader that has gone, as head does.
func brokenPipe(ctx context.Context, err error) bool {
	return errors.Is(context.Cause(ctx), errClosedPipe) || errors.Is(err, syscall.EPIPE) && outputIsClosed()
}
