/// The files one after another, each ended by a zero byte.
const char *_Nonnull mockpager_asset_contents(void);

/// Text with a line for each file, in the same order, that has its path in double quotes.
const char *_Nonnull mockpager_asset_manifest(void);

/// A line for each YAML file: its path, a tab, and the same document in JSON.
const char *_Nonnull mockpager_asset_documents(void);
