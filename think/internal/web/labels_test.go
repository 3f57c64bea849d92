package web

import (
	"maps"
	"slices"
	"testing"
)

func TestNamesAreAsShortAsTellsThemApart(t *testing.T) {
	want := map[string]string{
		"":               "",
		"/":              "/",
		"~/shop":         "shop",
		"/app":           "/app",
		"/srv/acme/app":  "acme/app",
		"/a/zenith/app":  "/a/zenith/app",
		"/b/zenith/app":  "/b/zenith/app",
		`C:\work\app`:    `work\app`,
		`C:\work\portal`: "portal",
	}
	expect(t, "names", distinctNames(slices.Collect(maps.Keys(want))), want)
}

func TestSubfolder(t *testing.T) {
	for project, want := range map[string]string{
		"":                                "",
		"/srv/shop":                       "",
		"/srv/shop-fix":                   "",
		"/srv/shop/.claude/worktrees/fix": "",
		"/srv/shop/services/api":          "/services/api",
	} {
		expect(t, project, subfolder(project, "/srv/shop"), want)
	}
}
