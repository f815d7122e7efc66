// Package version names the build of a program.
package version

import "runtime/debug"

// String returns the version of the module that the program was built from,
// which names its commit when the build could see one.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
