"""The edge toward models: embedded, self-hosted and hosted. SDKs are imported only when a model is opened."""
