// Package calendar reads the times that people type, and works out local days.
package calendar

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

const (
	oneDay = 24 * time.Hour

	// longestAgo keeps a duration from overflowing.
	longestAgo = 100 * 365 * oneDay
)

// ParseTime reads a bound for a filter: a while ago (90m, 2h, 3d, 2w), today,
// yesterday, a date with or without a time, RFC 3339, or a date as git prints it.
// A time with no zone is in now's, and a day means its first instant.
func ParseTime(s string, now time.Time) (time.Time, error) {
	text := strings.TrimSpace(s)
	year, month, day := now.Date()
	switch strings.ToLower(text) {
	case "today":
		return StartOfDay(year, month, day, now.Location()), nil
	case "yesterday":
		return StartOfDay(year, month, day-1, now.Location()), nil
	}
	if ago, ok := parseAgo(text); ok {
		return now.Add(-ago), nil
	}
	t, ok := parseDate(text, now.Location())
	if !ok {
		return t, fmt.Errorf(`%q is not a time; use 90m, 2h, 3d, 2w, today, yesterday, 2027-01-02, "2027-01-02 15:04", RFC 3339 or a date as git prints it`, s)
	}
	if t.IsZero() { // to a filter, that would mean no bound
		t = t.Add(time.Nanosecond)
	}
	return t, nil
}

// MayEndTime reports whether a word can be the rest of a time that a shell has split.
func MayEndTime(word string) bool {
	for _, start := range []string{"2h", "2027-01-02", "2027-01-02 15:04:05"} {
		if _, err := ParseTime(start+" "+word, time.Now()); err == nil {
			return true
		}
	}
	return false
}

func parseAgo(text string) (ago time.Duration, ok bool) {
	if strings.Contains(text, "M") { // which may mean months
		return 0, false
	}
	text = strings.TrimSuffix(strings.ToLower(text), " ago")
	suffix := strings.TrimLeft(text, "0123456789")
	units := map[string]time.Duration{"s": time.Second, "m": time.Minute, "h": time.Hour, "d": oneDay, "w": 7 * oneDay}
	unit, known := units[suffix]
	count, err := strconv.Atoi(strings.TrimSuffix(text, suffix))
	if !known || err != nil || time.Duration(count) > longestAgo/unit {
		return 0, false
	}
	return time.Duration(count) * unit, true
}

func parseDate(text string, zone *time.Location) (t time.Time, ok bool) {
	date, err := time.Parse(time.DateOnly, text)
	if err == nil {
		return StartOfDay(date.Year(), date.Month(), date.Day(), zone), true
	}
	layouts := []string{
		"2006-01-02T15:04", "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", time.RFC3339,
		"2006-01-02 15:04", time.DateTime, "2006-01-02 15:04Z07:00", "2006-01-02 15:04:05Z07:00",
		"2006-01-02 15:04:05 -0700",      // git blame
		"Mon Jan 2 15:04:05 2006 -0700",  // git log
		"Mon Jan 2 15:04:05 2006",        // git log --date=local
		"Mon, 2 Jan 2006 15:04:05 -0700", // git format-patch
	}
	text = strings.ToUpper(text) // for the T and the Z; names are read in any case
	for _, layout := range layouts {
		t, err := time.ParseInLocation(layout, text, zone)
		if err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// StartOfDay returns a day's first instant in zone, also where a change of
// clocks skips midnight or repeats it. As in [time.Date], day may overflow.
func StartOfDay(year int, month time.Month, day int, zone *time.Location) time.Time {
	noon := time.Date(year, month, day, 12, 0, 0, 0, zone)
	midnight := time.Date(year, month, day, 0, 0, 0, 0, zone)
	lastChange, nextChange := midnight.ZoneBounds()

	wasSkipped := midnight.Day() != noon.Day()
	if wasSkipped {
		return nextChange
	}

	beforeChange := lastChange.Add(-time.Nanosecond)
	changedLately := !lastChange.IsZero() && midnight.Sub(lastChange) < oneDay
	wasRepeated := changedLately && beforeChange.Day() == noon.Day()
	if wasRepeated { // and this is the second one
		_, earlierOffset := beforeChange.Zone()
		return time.Date(year, month, day, 0, 0, 0, 0, time.FixedZone("", earlierOffset)).In(zone)
	}
	return midnight
}

// LocalDay returns t's date in the local time zone. Dates sort in time order.
func LocalDay(t time.Time) string { return t.Local().Format(time.DateOnly) }
