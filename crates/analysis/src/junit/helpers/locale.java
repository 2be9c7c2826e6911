private static final Locale USUAL_LOCALE = Locale.getDefault();

// Numbers and letters are expected as in English.
@BeforeAll
public static void useEnglish() {
    Locale.setDefault(Locale.US);
}

@AfterAll
public static void restoreLocale() {
    Locale.setDefault(USUAL_LOCALE);
}
