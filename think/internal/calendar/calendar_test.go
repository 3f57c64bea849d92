package calendar

import (
	"testing"
	"time"
	_ "time/tzdata"
)

func TestParseTime(t *testing.T) {
	for _, c := range []struct{ zone, now, text, want string }{
		{"Pacific/Kiritimati", "2027-01-02T10:30:00Z", "today", "2027-01-02T10:00:00Z"},
		{"Pacific/Kiritimati", "2027-01-02T09:30:00Z", "Yesterday", "2026-12-31T10:00:00Z"},
		{"Pacific/Kiritimati", "2027-01-02T09:30:00Z", "2027-01-02 15:04", "2027-01-02T01:04:00Z"},
		{"Pacific/Kiritimati", "2027-01-02T09:30:00Z", "2027-01-02T15:04:05-01:00", "2027-01-02T16:04:05Z"},
		{"Pacific/Kiritimati", "2027-01-02T09:30:00Z", "2027-01-02 15:04:05z", "2027-01-02T15:04:05Z"},
		{"Pacific/Kiritimati", "2027-01-02T09:30:00Z", "2027-01-02 17:01:23 +0000", "2027-01-02T17:01:23Z"},
		{"Pacific/Kiritimati", "2027-01-02T09:30:00Z", "Sat Jan 2 17:01:23 2027 -0330", "2027-01-02T20:31:23Z"},
		{"Pacific/Kiritimati", "2027-01-02T09:30:00Z", "Thu Dec 24 17:01:23 2026", "2026-12-24T03:01:23Z"},
		{"Pacific/Kiritimati", "2027-01-02T09:30:00Z", "Sat, 2 Jan 2027 17:01:23 +0100", "2027-01-02T16:01:23Z"},
		{"UTC", "2027-01-02T09:30:00Z", "90m", "2027-01-02T08:00:00Z"},
		{"UTC", "2027-01-02T09:30:00Z", "2h ago", "2027-01-02T07:30:00Z"},
		{"UTC", "2027-01-02T09:30:00Z", "3d", "2026-12-30T09:30:00Z"},
		{"UTC", "2027-01-02T09:30:00Z", "2w", "2026-12-19T09:30:00Z"},
		{"America/New_York", "2026-03-09T04:30:00Z", "yesterday", "2026-03-08T05:00:00Z"},  // a day of 23 hours
		{"America/New_York", "2026-11-02T04:30:00Z", "yesterday", "2026-10-31T04:00:00Z"},  // late in one of 25
		{"America/Santiago", "2027-01-02T00:00:00Z", "2026-09-06", "2026-09-06T04:00:00Z"}, // no midnight
		{"Asia/Beirut", "2027-01-02T00:00:00Z", "2026-03-29", "2026-03-28T22:00:00Z"},
		{"America/Havana", "2027-01-02T00:00:00Z", "2026-11-01", "2026-11-01T04:00:00Z"}, // two midnights
		{"Asia/Amman", "2027-01-02T00:00:00Z", "2021-10-29", "2021-10-28T21:00:00Z"},
	} {
		zone, err := time.LoadLocation(c.zone)
		if err != nil {
			t.Fatal(err)
		}
		now, _ := time.Parse(time.RFC3339, c.now)
		got, err := ParseTime(c.text, now.In(zone))
		if err != nil || got.UTC().Format(time.RFC3339) != c.want {
			t.Errorf("%s in %s: got %v (%v), want %s", c.text, c.zone, got.UTC(), err, c.want)
		}
	}
	for _, text := range []string{"", "5", "-2h", "3M", "999999999w", "2027-02-30", "01/02/2027", "soon"} {
		if got, err := ParseTime(text, time.Now()); err == nil {
			t.Errorf("%q was taken as %v", text, got)
		}
	}
}
