package dev.latchkey.serve.internal.pages;

/** What people call the common media types. */
final class TypeNames {
    private TypeNames() {}

    static String of(String mediaType) {
        return switch (mediaType.replace("application/vnd.openxmlformats-officedocument.", "")) {
            case "text/html", "application/xhtml+xml" -> "Web page";
            case "text/plain" -> "Text";
            case "application/pdf" -> "PDF";
            case "message/rfc822" -> "E-mail";
            case "application/vnd.ms-outlook" -> "Outlook";
            case "wordprocessingml.document" -> "Word";
            case "spreadsheetml.sheet" -> "Excel";
            case "presentationml.presentation" -> "PowerPoint";
            case "application/msword" -> "Word 97";
            case "application/vnd.ms-excel" -> "Excel 97";
            case "application/vnd.ms-powerpoint" -> "PowerPoint 97";
            default -> mediaType;
        };
    }
}
