//go:build !unix

package cmdline

// outputIsClosed is false where a closed pipe is a write error like any other.
func outputIsClosed() bool { return false }
