// Compiles data/ into the binary, so that it runs when copied alone. #embed needs Clang 19 or later.
// The manifest is used twice, as code for the contents and as text for the names, so that a file takes one line.
#include "assets.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

static const unsigned char contents[] = {
#include "manifest.h"
};

static const unsigned char manifest[] = {
#embed "manifest.h" suffix(, 0)
};

const char *mockpager_asset_contents(void) { return (const char *)contents; }

const char *mockpager_asset_manifest(void) { return (const char *)manifest; }

static const unsigned char documents[] = {
#embed "documents.txt" prefix('\n',) suffix(, 0)
};

const char *mockpager_asset_documents(void) { return (const char *)documents; }
