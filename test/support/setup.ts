// Node reads this bundle of certificates at every start, which can take as long as a command. No test needs it.
delete process.env.NODE_EXTRA_CA_CERTS;
