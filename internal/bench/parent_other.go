//go:build unix && !linux

package bench

import "syscall"

func endWithParent(*syscall.SysProcAttr) {}
