package dev.detent.ra.property;

/** A kind of bean that an application server configures. */
enum BeanKind {
    ADAPTER("resource adapter"),
    FACTORY("connection factory"),
    ACTIVATION("activation specification"),
    DESTINATION("destination");

    private final String title;

    BeanKind(String title) {
        this.title = title;
    }

    @Override
    public String toString() {
        return title;
    }
}
