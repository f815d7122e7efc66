// Package version names the build of a program.
package version

import (
	"runtime/debug"
	"strings"
	"time"
)

// release is the version that the source is, or is on the way to. The first
// change after a release raises it.
const release = "0.3.0"

// archived is the time and the hash of the commit, where the source came out of
// git archive. See .gitattributes.
const archived = "$Format:%cI %H$"

// String returns the release, and then the commit's time and hash if the build
// could see them: "0.2.0+20261227113900.650af13c2d1e". Semantic versioning and
// Debian both accept that, and Debian sorts it by time.
func String() string {
	when, hash, _ := strings.Cut(archived, " ")
	modified := false
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			switch setting.Key {
			case "vcs.time":
				when = setting.Value
			case "vcs.revision":
				hash = setting.Value
			case "vcs.modified":
				modified = setting.Value == "true"
			}
		}
	}
	return name(when, hash, modified)
}

func name(when, hash string, modified bool) string {
	committed, err := time.Parse(time.RFC3339, when)
	if err != nil {
		return release
	}
	version := release + "+" + committed.UTC().Format("20060102150405") + "." + hash[:min(len(hash), 12)]
	if modified {
		version += ".modified"
	}
	return version
}
