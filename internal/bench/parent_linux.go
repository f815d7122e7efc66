package bench

import "syscall"

// endWithParent has the system kill a solver if the harness is itself killed.
func endWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
