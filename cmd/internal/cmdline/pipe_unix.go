//go:build unix

package cmdline

import (
	"errors"

	"golang.org/x/sys/unix"
)

// outputIsClosed reports whether stdout or stderr is a pipe with no reader.
func outputIsClosed() bool {
	outputs := []unix.PollFd{
		{Fd: int32(unix.Stdout), Events: unix.POLLOUT},
		{Fd: int32(unix.Stderr), Events: unix.POLLOUT},
	}
	_, err := unix.Poll(outputs, 0)
	for errors.Is(err, unix.EINTR) {
		_, err = unix.Poll(outputs, 0)
	}
	return (outputs[0].Revents|outputs[1].Revents)&(unix.POLLERR|unix.POLLHUP) != 0
}
