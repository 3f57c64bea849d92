package web

import (
	"io/fs"
	"mime"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func request(v *Viewer, method, url, bearer string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, url, nil)
	r.Header.Set("Authorization", "Bearer "+bearer)
	w := httptest.NewRecorder()
	v.Handler().ServeHTTP(w, r)
	return w
}

func newToken(v *Viewer) string {
	_, token, _ := strings.Cut(v.OneTimeLink(""), "#token=")
	return token
}

func TestOnlyTheSecretOpensTheLog(t *testing.T) {
	v := New("../../journal/testdata/v1", "", Advice{})
	cases := []struct {
		method, host, bearer string
		want                 int
	}{
		{"GET", "127.0.0.1:1", v.secret, http.StatusOK},
		{"GET", "localhost:1", v.secret, http.StatusOK},
		{"GET", "127.0.0.1:1", "", http.StatusUnauthorized},
		{"GET", "127.0.0.1:1", newToken(v), http.StatusUnauthorized},
		{"GET", "127.0.0.1.example.com:1", v.secret, http.StatusForbidden},
		{"DELETE", "127.0.0.1:1", v.secret, http.StatusMethodNotAllowed},
	}
	for _, name := range []string{"thoughts", "overview", "status"} {
		for _, c := range cases {
			w := request(v, c.method, "http://"+c.host+"/api/"+name, c.bearer)
			if w.Code != c.want {
				t.Errorf("%s %+v: got %d", name, c, w.Code)
			}
			policy := w.Header().Get("Content-Security-Policy")
			if !strings.HasPrefix(policy, "default-src 'none'") {
				t.Errorf("%s %+v: the policy is %q", name, c, policy)
			}
		}
	}
}

func TestBadParametersAreRefused(t *testing.T) {
	v := New(t.TempDir(), "", Advice{})
	for _, query := range []string{
		"thoughts?day=soon", "thoughts?place=../x", "thoughts?place=2027-01-02_-1_0_",
		"thoughts?limit=-1", "thoughts?session=%25", "overview?sessions=many",
	} {
		w := request(v, "GET", "http://localhost/api/"+query, v.secret)
		if w.Code != http.StatusBadRequest {
			t.Errorf("%s: got %d", query, w.Code)
		}
	}
}

func TestTokenWorksOnceAndNotForLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := New(t.TempDir(), "", Advice{})
		expect := func(what, token string, want bool) {
			t.Helper()
			body := request(v, "POST", "http://localhost/api/secret", token).Body.String()
			if got := strings.Contains(body, v.secret); got != want {
				t.Errorf("%s gets the secret: %v, want %v", what, got, want)
			}
		}
		expect("no token", "", false)

		token := newToken(v)
		expect("a wrong token", "wrong", false)
		expect("a new token", token, true)
		expect("a used token", token, false)

		token = newToken(v)
		time.Sleep(tokenLife + time.Second)
		expect("an old token", token, false)

		token = newToken(v)
		v.Revoke()
		expect("a revoked token", token, false)
	})
}

func TestContentTypesDoNotComeFromTheSystem(t *testing.T) {
	want := map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
	for extension := range want {
		check(t, mime.AddExtensionType(extension, "text/plain")) // as a Windows registry may
	}
	files, err := fs.ReadDir(page, "page")
	check(t, err)
	v := New(t.TempDir(), "", Advice{})
	for _, file := range files {
		header := request(v, "GET", "http://localhost/"+file.Name(), "").Header()
		got, _, _ := strings.Cut(header.Get("Content-Type"), ";")
		if got != want[path.Ext(file.Name())] {
			t.Errorf("%s is served as %q", file.Name(), got)
		}
	}
}
