package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func request(v *Viewer, method, url, bearer string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(method, url, nil), httptest.NewRecorder()
	r.Header.Set("Authorization", "Bearer "+bearer)
	v.Handler().ServeHTTP(w, r)
	return w
}

func TestOnlyTheSecretOpensTheLog(t *testing.T) {
	v := New("../../journal/testdata/v1", "")
	_, token, _ := strings.Cut(v.OneTimeLink(""), "=")
	for _, name := range []string{"thoughts", "overview", "usage"} {
		for _, c := range []struct {
			method, host, bearer string
			want                 int
		}{
			{"GET", "127.0.0.1:1", v.secret, http.StatusOK},
			{"GET", "localhost:1", v.secret, http.StatusOK},
			{"GET", "127.0.0.1:1", "", http.StatusUnauthorized},
			{"GET", "127.0.0.1:1", token, http.StatusUnauthorized},
			{"GET", "127.0.0.1.example.com:1", v.secret, http.StatusForbidden},
			{"DELETE", "127.0.0.1:1", v.secret, http.StatusMethodNotAllowed},
		} {
			w := request(v, c.method, "http://"+c.host+"/api/"+name, c.bearer)
			if w.Code != c.want || !strings.HasPrefix(w.Header().Get("Content-Security-Policy"), "default-src 'none'") {
				t.Errorf("%s %+v: got %d, %v", name, c, w.Code, w.Header())
			}
		}
	}
	for _, query := range []string{"day=soon", "place=../x", "place=2027-01-02_-1_0_"} {
		if w := request(v, "GET", "http://localhost/api/thoughts?"+query, v.secret); w.Code != http.StatusBadRequest {
			t.Errorf("%s: got %d", query, w.Code)
		}
	}
}

func TestTokenWorksOnceAndNotForLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := New(t.TempDir(), "")
		redeems := func(link string) bool {
			_, token, _ := strings.Cut(link, "=")
			return strings.Contains(request(v, "POST", "http://localhost/api/secret", token).Body.String(), v.secret)
		}
		if redeems("") {
			t.Error("the secret is given out when there is no token")
		}
		if link := v.OneTimeLink(""); redeems("=wrong") || !redeems(link) || redeems(link) {
			t.Error("a token does not work exactly once")
		}
		link := v.OneTimeLink("")
		if time.Sleep(tokenLife + 1); redeems(link) {
			t.Error("an old token works")
		}
		link = v.OneTimeLink("")
		if v.Revoke(); redeems(link) {
			t.Error("a revoked token works")
		}
	})
}
