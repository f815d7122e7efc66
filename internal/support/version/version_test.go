package version

import "testing"

func TestEveryBuildHasAVersion(t *testing.T) {
	const hash = "650af13c2d1e0123456789"
	for _, test := range []struct{ got, want string }{
		{got: name("2026-12-27T12:39:00+01:00", hash, false), want: release + "+20261227113900.650af13c2d1e"},
		{got: name("2026-12-27T11:39:00Z", hash, true), want: release + "+20261227113900.650af13c2d1e.modified"},
		{got: name("$Format:%cI", "%H$", false), want: release},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
