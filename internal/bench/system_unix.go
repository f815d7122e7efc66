//go:build unix

package bench

import (
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// hasCPUClock says that CPU time is fine enough to time a turn.
const hasCPUClock = true

// threadTime returns the CPU time of the calling thread.
func threadTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // A thread may always read its own clock.
	return time.Duration(now.Nano())
}

// ownGroup makes the command lead a new process group.
func ownGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	endWithParent(cmd.SysProcAttr)
}

// killGroup ends a process with all that it has started.
func killGroup(leader *os.Process) {
	killStragglers(leader)
	_ = leader.Kill() // It may have left its group, or ended.
}

// killStragglers ends what a process has left behind in its group.
func killStragglers(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // Usually the group is empty.
}
